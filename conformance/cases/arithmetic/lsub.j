; lsub takes the top value from the one beneath it, and overflow wraps around.
;
; Tests: JVMS §6.5.lsub, JLS §15.18.2
; Expected: exit 0
;   | 2
;   | -2
;   | 4294967295
;   | 9223372036854775807
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 5L
    ldc2_w 3L
    lsub
    invokestatic Main/print(J)V  ; 2

    ldc2_w 3L
    ldc2_w 5L
    lsub
    invokestatic Main/print(J)V  ; -2

    ldc2_w 4294967296L
    lconst_1
    lsub
    invokestatic Main/print(J)V  ; 4294967295

    ldc2_w -9223372036854775808L
    lconst_1
    lsub
    invokestatic Main/print(J)V  ; 9223372036854775807

    lconst_0
    ldc2_w -9223372036854775808L
    lsub
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
