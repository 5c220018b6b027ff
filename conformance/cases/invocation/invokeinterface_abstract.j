; invokeinterface fails if the selected method is abstract.
;
; Tests: JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokeinterface java/lang/Runnable/run()V
    return
.end method

.class abstract Base
.implements java/lang/Runnable

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public abstract run()V
.end method

.class Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
