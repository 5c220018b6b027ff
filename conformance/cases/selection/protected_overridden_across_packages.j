; A protected method can be overridden from any package.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | p/Sub.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new p/Sub
    dup
    invokespecial p/Sub/<init>()V
    invokevirtual Base/m()V
    return
.end method

.class public Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method protected m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public p/Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method protected m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Sub.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
