; An object has both a hidden field and the one that hides it. The reference chooses, not the object's class.
;
; Tests: JVMS §5.4.3.2, JVMS §6.5.getfield
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    astore_1
    aload_1
    iconst_1
    putfield Base/x I
    aload_1
    iconst_2
    putfield Sub/x I

    aload_1
    getfield Base/x I
    invokestatic Main/print(I)V  ; 1
    aload_1
    getfield Sub/x I
    invokestatic Main/print(I)V  ; 2
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Base
.field x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Base
.field x I

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
