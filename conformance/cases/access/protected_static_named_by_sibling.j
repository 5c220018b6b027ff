; A subclass may name a protected static member through any class.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | p/Base.m
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    invokestatic Sibling/m()V
    return
.end method

.class public p/Base

.method protected static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Sibling
.super p/Base
