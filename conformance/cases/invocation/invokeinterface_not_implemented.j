; The verifier lets any object pass for an interface, so invokeinterface checks. Having the method is not enough.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §4.10.1.2, JLS §13.4.4
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface java/lang/Runnable/run()V
    return
.end method

.class Target

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public run()V
    return
.end method
