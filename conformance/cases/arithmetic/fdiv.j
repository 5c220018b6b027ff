; fdiv rounds the exact quotient to nearest, and may overflow or underflow.
;
; Tests: JVMS §6.5.fdiv, JVMS §2.8, JLS §15.17.2
; Expected: exit 0
;   | 1080033280
;   | 1051372203
;   | 2139095040
;   | -2147483648
;   | 2097152
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 7.0
    ldc float 2.0
    fdiv
    invokestatic Main/print(F)V  ; 3.5

    ldc float 1.0
    ldc float 3.0
    fdiv
    invokestatic Main/print(F)V  ; 0x1.555556p-2

    ldc float 0x1.fffffep127
    ldc float 0.5
    fdiv
    invokestatic Main/print(F)V  ; Infinity

    ldc float -0x1p-149
    ldc float 2.0
    fdiv
    invokestatic Main/print(F)V  ; -0.0

    ldc float 0x1p-126
    ldc float 4.0
    fdiv
    invokestatic Main/print(F)V  ; 0x1p-128
    return
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
