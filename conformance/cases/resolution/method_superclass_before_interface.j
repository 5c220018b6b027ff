; Lookup finds a superclass's static method before an interface's default, so invokevirtual fails.
;
; Tests: JVMS §5.4.3.3
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokevirtual Sub/m()V
    return
.end method

.interface public Face

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Sub
.super Base
.implements Face

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
