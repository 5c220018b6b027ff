; A protected method in between passes overriding on to another package, as a public one does.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | p/Bottom.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new p/Bottom
    dup
    invokespecial p/Bottom/<init>()V
    invokevirtual Top/m()V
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

.class public Middle
.super Top

.method public <init>()V
    aload_0
    invokespecial Top/<init>()V
    return
.end method

.method protected m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Middle.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public p/Bottom
.super Middle

.method public <init>()V
    aload_0
    invokespecial Middle/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Bottom.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
