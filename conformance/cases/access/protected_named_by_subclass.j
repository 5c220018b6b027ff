; A subclass may name a protected method through itself or through a subclass of itself.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | p/Base.m
;   | p/Base.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokevirtual Main/m()V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokevirtual Sub/m()V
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

.class Sub
.super Main

.method public <init>()V
    aload_0
    invokespecial Main/<init>()V
    return
.end method
