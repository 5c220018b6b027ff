; An abstract method overrides a concrete one, and selection does not look past it.
;
; Tests: JVMS §5.4.6
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Bottom
    dup
    invokespecial Bottom/<init>()V
    invokevirtual Top/m()V
    return
.end method

.class Top

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Top.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class abstract Middle
.super Top

.method public <init>()V
    aload_0
    invokespecial Top/<init>()V
    return
.end method

.method abstract m()V
.end method

.class Bottom
.super Middle

.method public <init>()V
    aload_0
    invokespecial Middle/<init>()V
    return
.end method
