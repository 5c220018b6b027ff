; lor sets each of the 64 bits that either operand has.
;
; Tests: JVMS §6.5.lor, JLS §15.22.1
; Expected: exit 0
;   | 14
;   | -1
;   | -1
;   | 9223372036854775807
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 12L
    ldc2_w 10L
    lor
    invokestatic Main/print(J)V  ; 14

    ldc2_w -1L
    ldc2_w -9223372036854775808L
    lor
    invokestatic Main/print(J)V  ; -1

    ldc2_w 9223372036854775807L
    ldc2_w -9223372036854775808L
    lor
    invokestatic Main/print(J)V  ; -1

    ldc2_w 9223372036854775807L
    lconst_0
    lor
    invokestatic Main/print(J)V  ; 9223372036854775807
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
