; Preparation gives static fields their default values: zeros and null.
;
; Tests: JVMS §6.5.getstatic, JVMS §5.4.2, JVMS §2.3, JLS §4.12.5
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
    getstatic Holder/i I
    invokestatic Main/print(I)V  ; 0
    getstatic Holder/j J
    invokestatic Main/print(J)V  ; 0
    getstatic Holder/f F
    invokestatic Main/print(F)V  ; 0.0
    getstatic Holder/d D
    invokestatic Main/print(D)V  ; 0.0
    getstatic Holder/s Ljava/lang/String;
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
.field static i I
.field static j J
.field static f F
.field static d D
.field static s Ljava/lang/String;
