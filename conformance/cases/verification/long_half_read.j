; A long destroys what its second local held.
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
    iconst_0
    istore_1
    lconst_1
    lstore_0
    iload_1
    return
.end method
