; A handler starts with the exception alone: an operand from before the range is gone.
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
    .limit stack 2
    iconst_3
Try:
    nop
End:
    return
Catch:
    .stack stack Integer Object java/lang/Throwable
    return
    .catch all from Try to End using Catch
.end method
