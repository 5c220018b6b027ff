; A static method of a subinterface is not among the maximally-specific methods, and hides nothing.
;
; Tests: JVMS §5.4.6, JVMS §5.4.3.3
; Expected: exit 0
;   | Root.m
; Origin: the specification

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

.interface public Refined
.implements Root

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Refined.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Target
.implements Refined

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
