; new gives instance fields their default values: zeros and null.
;
; Tests: JVMS §6.5.getfield, JVMS §6.5.new, JLS §4.12.5
; Expected: exit 0
;   | 0
;   | 0
;   | 0
;   | 0
;   | null
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Holder
    dup
    invokespecial Holder/<init>()V
    astore_1

    aload_1
    getfield Holder/i I
    invokestatic Main/print(I)V  ; 0
    aload_1
    getfield Holder/j J
    invokestatic Main/print(J)V  ; 0
    aload_1
    getfield Holder/f F
    invokestatic Main/print(F)V  ; 0.0
    aload_1
    getfield Holder/d D
    invokestatic Main/print(D)V  ; 0.0
    aload_1
    getfield Holder/s Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    aload_0
    ifnonnull Print
    ldc "null"
    astore_0
Print:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Holder
.field i I
.field j J
.field f F
.field d D
.field s Ljava/lang/String;

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
