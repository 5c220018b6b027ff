; lshr shifts right by the low 6 bits of the distance, copying the sign bit, so it rounds down.
;
; Tests: JVMS §6.5.lshr, JLS §15.19
; Expected: exit 0
;   | 5
;   | -4
;   | -1
;   | -9223372036854775808
;   | 1
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 20L
    iconst_2
    lshr
    invokestatic Main/print(J)V  ; 5

    ldc2_w -7L
    iconst_1
    lshr
    invokestatic Main/print(J)V  ; -4

    ldc2_w -9223372036854775808L
    bipush 63
    lshr
    invokestatic Main/print(J)V  ; -1

    ldc2_w -9223372036854775808L
    bipush 64
    lshr
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w 9223372036854775807L
    bipush -2
    lshr
    invokestatic Main/print(J)V  ; 1

    ldc2_w -9223372036854775808L
    bipush 32
    lshr
    invokestatic Main/print(J)V  ; -2147483648
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
