; A super call that names a concrete method fails if an abstract one lies nearer.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.super Parent

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Grand/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial Parent/<init>()V
    return
.end method

.class Grand

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Grand.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class abstract Parent
.super Grand

.method public <init>()V
    aload_0
    invokespecial Grand/<init>()V
    return
.end method

.method public abstract m()V
.end method
