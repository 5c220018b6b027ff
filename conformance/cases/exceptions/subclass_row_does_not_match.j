; A handler for a subclass does not catch its superclass.
;
; Tests: JVMS §2.10
; Expected: uncaught java.lang.RuntimeException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    new java/lang/RuntimeException
    dup
    invokespecial java/lang/RuntimeException/<init>()V
    athrow
Catch:
    return
    .catch java/lang/IllegalStateException from Try to Catch using Catch
.end method
