; l2i keeps the low 32 bits, so the sign may change.
;
; Tests: JVMS §6.5.l2i, JLS §5.1.3
; Expected: exit 0
;   | 5
;   | -2147483648
;   | 1
;   | -1
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 5L
    l2i
    invokestatic Main/print(I)V  ; 5

    ldc2_w 2147483648L
    l2i
    invokestatic Main/print(I)V  ; -2147483648

    ldc2_w 4294967297L
    l2i
    invokestatic Main/print(I)V  ; 1

    ldc2_w 9223372036854775807L
    l2i
    invokestatic Main/print(I)V  ; -1

    ldc2_w -9223372036854775808L
    l2i
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
