; lmul keeps the low 64 bits of the product, whatever sign that leaves.
;
; Tests: JVMS §6.5.lmul, JLS §15.17.1
; Expected: exit 0
;   | -42
;   | 0
;   | -1
;   | -2
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 6L
    ldc2_w -7L
    lmul
    invokestatic Main/print(J)V  ; -42

    ldc2_w 4294967296L
    ldc2_w 4294967296L
    lmul
    invokestatic Main/print(J)V  ; 0

    ldc2_w 4294967297L
    ldc2_w 4294967295L
    lmul
    invokestatic Main/print(J)V  ; -1

    ldc2_w 9223372036854775807L
    ldc2_w 2L
    lmul
    invokestatic Main/print(J)V  ; -2

    ldc2_w -9223372036854775808L
    ldc2_w -1L
    lmul
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
