; A constructor may not catch the failure of its super call and return a half-made object.
;
; Tests: JVMS §4.10.1.6, JVMS §4.10.1.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: verify-handler-over-super

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    return
.end method

.method <init>()V
    aload_0
Try:
    invokespecial java/lang/Object/<init>()V
End:
    return
Catch:
    .stack locals Top stack Object java/lang/Throwable
    return
    .catch all from Try to End using Catch
.end method
