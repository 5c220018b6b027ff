; ldc cannot load a long.
;
; Tests: JVMS §4.9.1, JVMS §6.5.ldc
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
    ldc long 5
    return
.end method
