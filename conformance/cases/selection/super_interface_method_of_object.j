; A super call through an interface finds the public methods of Object.
;
; Tests: JVMS §6.5.invokespecial
; Expected: exit 0
;   | true
; Origin: the specification

.bytecode 52.0
.class public Main
.implements Face

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    dup
    invokespecial interface Face/equals(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public equals(Ljava/lang/Object;)Z
    iconst_0
    ireturn
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method

.interface public Face
