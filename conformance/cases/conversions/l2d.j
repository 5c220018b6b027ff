; l2d rounds to nearest, ties to even, once a long needs more than 53 bits.
;
; Tests: JVMS §6.5.l2d, JLS §5.1.2
; Expected: exit 0
;   | 4014000000000000
;   | 4340000000000000
;   | 4340000000000002
;   | 43e0000000000000
;   | c3e0000000000000
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 5L
    l2d
    invokestatic Main/print(D)V  ; 5.0

    ldc2_w 9007199254740993L
    l2d
    invokestatic Main/print(D)V  ; 0x1p53

    ldc2_w 9007199254740995L
    l2d
    invokestatic Main/print(D)V  ; 0x1.0000000000002p53

    ldc2_w 9223372036854775807L
    l2d
    invokestatic Main/print(D)V  ; 0x1p63

    ldc2_w -9223372036854775808L
    l2d
    invokestatic Main/print(D)V  ; -0x1p63
    return
.end method

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokestatic java/lang/Long/toHexString(J)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
