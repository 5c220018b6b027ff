; lneg changes the sign, except of the least long, which is its own negation.
;
; Tests: JVMS §6.5.lneg, JLS §15.15.4
; Expected: exit 0
;   | -5
;   | 5
;   | 0
;   | -9223372036854775807
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 5L
    lneg
    invokestatic Main/print(J)V  ; -5

    ldc2_w -5L
    lneg
    invokestatic Main/print(J)V  ; 5

    lconst_0
    lneg
    invokestatic Main/print(J)V  ; 0

    ldc2_w 9223372036854775807L
    lneg
    invokestatic Main/print(J)V  ; -9223372036854775807

    ldc2_w -9223372036854775808L
    lneg
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
