; An object is an instance of every interface that its class or a superclass implements, directly or not.
;
; Tests: JVMS §6.5.instanceof, JLS §15.20.2
; Expected: exit 0
;   | 1
;   | 1
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    astore_1

    aload_1
    instanceof Near
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof Far
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof java/lang/Runnable
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.interface public Far

.interface public Near
.implements Far

.class Base
.implements Near

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
