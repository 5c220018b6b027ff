; Where two paths bring different classes, the result is their first common superclass.
;
; Tests: JVMS §4.10.2.2
; Expected: exit 0
;   | Left.m
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    iconst_0
    ifne Other
    new Left
    dup
    invokespecial Left/<init>()V
    goto Join
Other:
    new Right
    dup
    invokespecial Right/<init>()V
Join:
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

.class Left
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Left.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Right
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
