; ddiv rounds the exact quotient to nearest, and may overflow or underflow.
;
; Tests: JVMS §6.5.ddiv, JVMS §2.8, JLS §15.17.2
; Expected: exit 0
;   | 4615063718147915776
;   | 4599676419421066581
;   | 9218868437227405312
;   | -9223372036854775808
;   | 1125899906842624
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 7.0
    ldc2_w double 2.0
    ddiv
    invokestatic Main/print(D)V  ; 3.5

    ldc2_w double 1.0
    ldc2_w double 3.0
    ddiv
    invokestatic Main/print(D)V  ; 0x1.5555555555555p-2

    ldc2_w double 0x1.fffffffffffffp1023
    ldc2_w double 0.5
    ddiv
    invokestatic Main/print(D)V  ; Infinity

    ldc2_w double -0x1p-1074
    ldc2_w double 2.0
    ddiv
    invokestatic Main/print(D)V  ; -0.0

    ldc2_w double 0x1p-1022
    ldc2_w double 4.0
    ddiv
    invokestatic Main/print(D)V  ; 0x1p-1024
    return
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
