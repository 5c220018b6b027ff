; A method overrides one of its own package although a foreign class lies between, and does not override that class's
; method.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | Bottom.m
;   | p/Middle.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Bottom
    dup
    invokespecial Bottom/<init>()V
    dup
    invokevirtual Top/m()V
    invokevirtual p/Middle/call()V
    return
.end method

.class public Top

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

.class public p/Middle
.super Top

.method public <init>()V
    aload_0
    invokespecial Top/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Middle.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public call()V
    aload_0
    invokevirtual p/Middle/m()V
    return
.end method

.class Bottom
.super p/Middle

.method public <init>()V
    aload_0
    invokespecial p/Middle/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Bottom.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
