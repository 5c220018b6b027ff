; A super call fails if the superinterfaces declare the method but none has a body for it.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.super Parent

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Parent/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial Parent/<init>()V
    return
.end method

.interface public Face

.method public abstract m()V
.end method

.class Parent
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
