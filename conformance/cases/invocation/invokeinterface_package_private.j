; invokeinterface refuses a selected method with package access, even from the same package.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §5.4.6
; Expected: uncaught java.lang.IllegalAccessError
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
.implements java/lang/Runnable

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method run()V
    return
.end method
