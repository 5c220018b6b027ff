; A private method of a superclass does not hide a default method.
;
; Tests: JVMS §5.4.6
; Expected: exit 0
;   | Root.m
; Edition 10: uncaught java.lang.IllegalAccessError
; Origin: the specification
; Remark: select-private-hides-default

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Root/m()V
    return
.end method

.interface public Root

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Root.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Target
.super Base
.implements Root

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
