; ishl shifts left by the low 5 bits of the distance, and bits fall off the top.
;
; Tests: JVMS §6.5.ishl, JLS §15.19
; Expected: exit 0
;   | 12
;   | -2147483648
;   | 3
;   | 6
;   | -2147483648
;   | 65536
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    iconst_2
    ishl
    invokestatic Main/print(I)V  ; 12

    iconst_3
    bipush 31
    ishl
    invokestatic Main/print(I)V  ; -2147483648

    iconst_3
    bipush 32
    ishl
    invokestatic Main/print(I)V  ; 3

    iconst_3
    bipush 33
    ishl
    invokestatic Main/print(I)V  ; 6

    iconst_1
    iconst_m1
    ishl
    invokestatic Main/print(I)V  ; -2147483648

    iconst_1
    bipush 16
    ishl
    invokestatic Main/print(I)V  ; 65536
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
