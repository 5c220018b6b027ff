; An int is no reference, not even zero.
;
; Tests: JVMS §4.10.1.2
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
    checkcast java/lang/Object
    return
.end method
