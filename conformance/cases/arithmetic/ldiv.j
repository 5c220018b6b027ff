; ldiv rounds toward zero, whatever the signs.
;
; Tests: JVMS §6.5.ldiv, JLS §15.17.2
; Expected: exit 0
;   | 3
;   | -3
;   | -3
;   | 3
;   | 0
;   | 3074457345618258602
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 7L
    ldc2_w 2L
    ldiv
    invokestatic Main/print(J)V  ; 3

    ldc2_w -7L
    ldc2_w 2L
    ldiv
    invokestatic Main/print(J)V  ; -3

    ldc2_w 7L
    ldc2_w -2L
    ldiv
    invokestatic Main/print(J)V  ; -3

    ldc2_w -7L
    ldc2_w -2L
    ldiv
    invokestatic Main/print(J)V  ; 3

    ldc2_w 9223372036854775807L
    ldc2_w -9223372036854775808L
    ldiv
    invokestatic Main/print(J)V  ; 0

    ldc2_w 9223372036854775807L
    ldc2_w 3L
    ldiv
    invokestatic Main/print(J)V  ; 3074457345618258602
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
