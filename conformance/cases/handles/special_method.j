; A handle of kind 7 makes a super call.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.invokespecial
; Expected: exit 0
;   | Base.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super Base

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokespecial Base/m()V
    new Main
    dup
    invokespecial Main/<init>()V
    invokevirtual java/lang/invoke/MethodHandle/invoke(LMain;)V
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
