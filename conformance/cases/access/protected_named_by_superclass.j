; A subclass may use a protected method on an instance of itself, naming the superclass.
;
; Tests: JVMS §5.4.4, JVMS §4.10.1.8
; Expected: exit 0
;   | p/Base.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokevirtual p/Base/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial p/Base/<init>()V
    return
.end method

.class public p/Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method protected m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
