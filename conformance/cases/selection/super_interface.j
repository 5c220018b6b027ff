; invokespecial may name a direct superinterface, and then ignores the superclass.
;
; Tests: JVMS §6.5.invokespecial, JVMS §5.4.3.4
; Expected: exit 0
;   | Face.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super Parent
.implements Face

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial interface Face/m()V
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

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Parent.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
