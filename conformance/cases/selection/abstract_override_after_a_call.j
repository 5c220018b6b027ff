; A reference that has selected a default method for one receiver selects an abstract override for the next.
;
; Tests: JVMS §5.4.6, JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Base
    dup
    invokespecial Base/<init>()V
    invokevirtual Base/m()V

    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual Base/m()V
    return
.end method

.interface Face

.method public m()V
    return
.end method

.class Base
.implements Face

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Target
.super Base

.method <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method public abstract m()V
.end method
