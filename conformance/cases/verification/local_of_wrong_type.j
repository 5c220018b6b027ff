; A local must be read as the type that it holds.
;
; Tests: JVMS §4.10.1.7
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    fconst_0
    fstore_0
    iload_0
    return
.end method
