; invokespecial runs the superclass's method although the receiver's class overrides it.
;
; Tests: JVMS §6.5.invokespecial, JLS §15.12.4.4
; Expected: exit 0
;   | Base.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super Base

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Base/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
