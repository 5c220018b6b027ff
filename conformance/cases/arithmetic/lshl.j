; lshl shifts left by the low 6 bits of the distance, and bits fall off the top.
;
; Tests: JVMS §6.5.lshl, JLS §15.19
; Expected: exit 0
;   | 12
;   | -9223372036854775808
;   | 3
;   | 6
;   | -9223372036854775808
;   | 4294967296
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 3L
    iconst_2
    lshl
    invokestatic Main/print(J)V  ; 12

    ldc2_w 3L
    bipush 63
    lshl
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w 3L
    bipush 64
    lshl
    invokestatic Main/print(J)V  ; 3

    ldc2_w 3L
    bipush 65
    lshl
    invokestatic Main/print(J)V  ; 6

    lconst_1
    iconst_m1
    lshl
    invokestatic Main/print(J)V  ; -9223372036854775808

    lconst_1
    bipush 32
    lshl
    invokestatic Main/print(J)V  ; 4294967296
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
