; An object is an instance of its class and of its superclasses, but of no subclass and no array type.
;
; Tests: JVMS §6.5.instanceof, JLS §15.20.2
; Expected: exit 0
;   | 1
;   | 1
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Middle
    dup
    invokespecial Middle/<init>()V
    astore_1

    aload_1
    instanceof Middle
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof java/lang/Object
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof Bottom
    invokestatic Main/print(I)V  ; 0
    aload_1
    instanceof [Ljava/lang/Object;
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Middle

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Bottom
.super Middle
