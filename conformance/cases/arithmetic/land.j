; land sets each of the 64 bits that both operands have.
;
; Tests: JVMS §6.5.land, JLS §15.22.1
; Expected: exit 0
;   | 8
;   | -9223372036854775808
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 12L
    ldc2_w 10L
    land
    invokestatic Main/print(J)V  ; 8

    ldc2_w -1L
    ldc2_w -9223372036854775808L
    land
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w 9223372036854775807L
    ldc2_w -9223372036854775808L
    land
    invokestatic Main/print(J)V  ; 0

    ldc2_w 9223372036854775807L
    lconst_0
    land
    invokestatic Main/print(J)V  ; 0
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
