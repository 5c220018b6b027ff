; A super call finds a default method that the superclass inherits.
;
; Tests: JVMS §6.5.invokespecial
; Expected: exit 0
;   | Face.m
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

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Parent
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
