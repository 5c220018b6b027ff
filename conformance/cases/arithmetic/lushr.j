; lushr shifts right by the low 6 bits of the distance, filling with zeros.
;
; Tests: JVMS §6.5.lushr, JLS §15.19
; Expected: exit 0
;   | 5
;   | 9223372036854775807
;   | 1
;   | -1
;   | 1
;   | 4294967295
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 20L
    iconst_2
    lushr
    invokestatic Main/print(J)V  ; 5

    ldc2_w -1L
    iconst_1
    lushr
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w -9223372036854775808L
    bipush 63
    lushr
    invokestatic Main/print(J)V  ; 1

    ldc2_w -1L
    bipush 64
    lushr
    invokestatic Main/print(J)V  ; -1

    ldc2_w -1L
    iconst_m1
    lushr
    invokestatic Main/print(J)V  ; 1

    ldc2_w -1L
    bipush 32
    lushr
    invokestatic Main/print(J)V  ; 4294967295
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
