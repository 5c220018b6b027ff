; The least long divided by -1 overflows to itself. It does not throw, though some processors trap on it.
;
; Tests: JVMS §6.5.ldiv, JLS §15.17.2
; Expected: exit 0
;   | -9223372036854775808
;   | 9223372036854775807
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w -9223372036854775808L
    ldc2_w -1L
    ldiv
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w -9223372036854775807L
    ldc2_w -1L
    ldiv
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w -9223372036854775808L
    lconst_1
    ldiv
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
