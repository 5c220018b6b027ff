; lcmp compares all 64 bits as signed values, even where a subtraction would overflow.
;
; Tests: JVMS §6.5.lcmp, JLS §15.20.1
; Expected: exit 0
;   | -1
;   | 1
;   | 0
;   | -1
;   | 1
;   | 1
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_1
    ldc2_w 2L
    lcmp
    invokestatic Main/print(I)V  ; -1

    ldc2_w 2L
    lconst_1
    lcmp
    invokestatic Main/print(I)V  ; 1

    ldc2_w 9223372036854775807L
    ldc2_w 9223372036854775807L
    lcmp
    invokestatic Main/print(I)V  ; 0

    ldc2_w -9223372036854775808L
    lconst_1
    lcmp
    invokestatic Main/print(I)V  ; -1

    ldc2_w 9223372036854775807L
    ldc2_w -1L
    lcmp
    invokestatic Main/print(I)V  ; 1

    ldc2_w 4294967296L
    lconst_0
    lcmp
    invokestatic Main/print(I)V  ; 1

    ldc2_w 2147483648L
    lconst_0
    lcmp
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
