; The instruction after a return needs a frame, even if nothing leads there.
;
; Tests: JVMS §4.10.1.6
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
    .frames off
    return
    return
.end method
