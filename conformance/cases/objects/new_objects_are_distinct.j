; Each new object has fields of its own.
;
; Tests: JVMS §6.5.new, JVMS §6.5.putfield
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Box
    dup
    invokespecial Box/<init>()V
    astore_1
    new Box
    dup
    invokespecial Box/<init>()V
    astore_2

    aload_1
    iconst_1
    putfield Box/x I
    aload_2
    iconst_2
    putfield Box/x I

    aload_1
    getfield Box/x I
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Box
.field x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
