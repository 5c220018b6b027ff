; A super call fails if it finds two defaults of which neither is more specific.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main
.super Parent

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Parent/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial Parent/<init>()V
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

.class Parent
.implements One
.implements Two

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
