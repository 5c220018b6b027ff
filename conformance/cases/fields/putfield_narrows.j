; putfield truncates an int to a byte, char or short field, and keeps the lowest bit for a boolean.
;
; Tests: JVMS §6.5.putfield, JVMS §2.3.4
; Expected: exit 0
;   | -128
;   | 65535
;   | -32768
;   | 0
;   | 1
; Origin: the specification
; Remark: num-narrow-small-fields

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Holder
    dup
    invokespecial Holder/<init>()V
    astore_1

    aload_1
    sipush 384
    putfield Holder/b B
    aload_1
    getfield Holder/b B
    invokestatic Main/print(I)V  ; -128

    aload_1
    iconst_m1
    putfield Holder/c C
    aload_1
    getfield Holder/c C
    invokestatic Main/print(I)V  ; 65535

    aload_1
    ldc 98304
    putfield Holder/s S
    aload_1
    getfield Holder/s S
    invokestatic Main/print(I)V  ; -32768

    aload_1
    iconst_2
    putfield Holder/z Z
    aload_1
    getfield Holder/z Z
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_3
    putfield Holder/z Z
    aload_1
    getfield Holder/z Z
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Holder
.field b B
.field c C
.field s S
.field z Z

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
