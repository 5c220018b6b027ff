; A handle of kind 5 selects by its receiver, as invokevirtual does.
;
; Tests: JVMS §5.4.3.5, JVMS §5.4.6
; Expected: exit 0
;   | Sub.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokevirtual Base/m()V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(LBase;)V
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

.class Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sub.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
