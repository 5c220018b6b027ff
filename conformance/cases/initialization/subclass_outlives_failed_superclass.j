; A subclass that was initialized during its superclass's initializer stays usable after that initializer fails.
;
; Tests: JVMS §5.5
; Expected: exit 0
;   | Sub
;   | Sub.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Base
    return
Second:
    invokestatic Sub/m()V
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.class Base

.method static <clinit>()V
    new Sub
    aconst_null
    athrow
.end method

.class Sub
.super Base

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sub"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sub.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
