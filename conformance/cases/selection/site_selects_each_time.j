; One instruction is resolved once but selects anew for each receiver.
;
; Tests: JVMS §5.4.6, JVMS §6.5.invokevirtual
; Expected: exit 0
;   | Base.m
;   | Sub.m
;   | Base.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Base
    dup
    invokespecial Base/<init>()V
    invokestatic Main/call(LBase;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokestatic Main/call(LBase;)V
    new Base
    dup
    invokespecial Base/<init>()V
    invokestatic Main/call(LBase;)V
    return
.end method

.method static call(LBase;)V
    aload_0
    invokevirtual Base/m()V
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
