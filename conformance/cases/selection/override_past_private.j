; A private method in between does not stop a later class from overriding.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | Bottom.m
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

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Top.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Middle
.super Top

.method public <init>()V
    aload_0
    invokespecial Top/<init>()V
    return
.end method

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Middle.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Bottom
.super Middle

.method public <init>()V
    aload_0
    invokespecial Middle/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Bottom.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
