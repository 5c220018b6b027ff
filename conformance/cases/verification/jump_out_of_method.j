; A jump stays within its method: there is nothing before offset 0.
;
; Tests: JVMS §4.9.1
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 49.0
.class public Subject

.method public static run()V
    goto $-1
.end method
