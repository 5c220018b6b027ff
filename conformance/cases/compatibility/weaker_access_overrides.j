; A method with less access than the one it overrides would not compile, yet it links and overrides.
;
; Tests: JLS §13.4.7, JVMS §5.4.5
; Expected: exit 0
;   | Sub.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokevirtual Base/m()V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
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
