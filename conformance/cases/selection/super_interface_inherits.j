; A super call through an interface finds a default method that the interface inherits.
;
; Tests: JVMS §6.5.invokespecial
; Expected: exit 0
;   | Far.m
; Origin: the specification

.bytecode 52.0
.class public Main
.implements Near

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial interface Near/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Far

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Far.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Near
.implements Far
