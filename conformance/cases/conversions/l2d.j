; l2d rounds to nearest, ties to even, once a long needs more than 53 bits.
;
; Tests: JVMS §6.5.l2d, JLS §5.1.2
; Expected: exit 0
;   | 4617315517961601024
;   | 4845873199050653696
;   | 4845873199050653698
;   | 4890909195324358656
;   | -4332462841530417152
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

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
