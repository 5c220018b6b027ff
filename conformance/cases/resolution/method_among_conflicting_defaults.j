; Resolution picks either of two conflicting defaults. Only selection can fail for the conflict, and here an override
; settles it.
;
; Tests: JVMS §5.4.3.3, JVMS §5.4.6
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

.interface public One

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "One.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Two

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Two.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base
.implements One
.implements Two

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sub.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
