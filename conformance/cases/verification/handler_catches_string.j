; The class of a handler must be a Throwable.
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
Try:
    return
Catch:
    .stack stack Object java/lang/String
    return
    .catch java/lang/String from Try to Catch using Catch
.end method
