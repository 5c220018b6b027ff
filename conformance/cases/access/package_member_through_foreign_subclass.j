; What counts is the package of the class that declares the member, not of the class that the reference names.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | Base.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Sub/m()V
    return
.end method

.class public Base

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public p/Sub
.super Base
