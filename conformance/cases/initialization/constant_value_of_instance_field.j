; A ConstantValue attribute on an instance field is ignored.
;
; Tests: JVMS §4.7.2
; Expected: exit 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main
.field final k I = 7

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    getfield Main/k I
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
