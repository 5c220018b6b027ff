; fadd rounds the exact sum to the nearest float, ties to even, and overflows to infinity.
;
; Tests: JVMS §6.5.fadd, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 1081081856
;   | 1266679808
;   | 1266679810
;   | 2
;   | 2139095040
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    ldc float 2.25
    fadd
    invokestatic Main/print(F)V  ; 3.75

    ldc float 0x1p24
    ldc float 1.0
    fadd
    invokestatic Main/print(F)V  ; 16777216.0

    ldc float 0x1p24
    ldc float 3.0
    fadd
    invokestatic Main/print(F)V  ; 16777220.0

    ldc float 0x1p-149
    ldc float 0x1p-149
    fadd
    invokestatic Main/print(F)V  ; 0x1p-148

    ldc float 0x1.fffffep127
    ldc float 0x1.fffffep127
    fadd
    invokestatic Main/print(F)V  ; Infinity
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
