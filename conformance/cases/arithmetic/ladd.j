; ladd keeps the low 64 bits of the sum, so overflow wraps around.
;
; Tests: JVMS §6.5.ladd, JLS §15.18.2
; Expected: exit 0
;   | 5
;   | 4294967296
;   | -9223372036854775808
;   | 9223372036854775807
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 2L
    ldc2_w 3L
    ladd
    invokestatic Main/print(J)V  ; 5

    ldc2_w 4294967295L
    lconst_1
    ladd
    invokestatic Main/print(J)V  ; 4294967296

    ldc2_w 9223372036854775807L
    lconst_1
    ladd
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w -9223372036854775808L
    ldc2_w -1L
    ladd
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w -9223372036854775808L
    ldc2_w -9223372036854775808L
    ladd
    invokestatic Main/print(J)V  ; 0
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
