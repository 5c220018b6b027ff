; A local may not be read before it is set.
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
    iload_0
    return
.end method
