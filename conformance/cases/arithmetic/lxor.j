; lxor sets each of the 64 bits that just one operand has.
;
; Tests: JVMS §6.5.lxor, JLS §15.22.1
; Expected: exit 0
;   | 6
;   | 9223372036854775807
;   | -1
;   | 9223372036854775807
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 12L
    ldc2_w 10L
    lxor
    invokestatic Main/print(J)V  ; 6

    ldc2_w -1L
    ldc2_w -9223372036854775808L
    lxor
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w 9223372036854775807L
    ldc2_w -9223372036854775808L
    lxor
    invokestatic Main/print(J)V  ; -1

    ldc2_w 9223372036854775807L
    lconst_0
    lxor
    invokestatic Main/print(J)V  ; 9223372036854775807
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
