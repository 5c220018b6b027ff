; dsub takes the top value from the one beneath it, and underflows gradually.
;
; Tests: JVMS §6.5.dsub, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | -4618441417868443648
;   | 4503599627370495
;   | 4607182418800017408
;   | -4503599627370496
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    ldc2_w double 2.25
    dsub
    invokestatic Main/print(D)V  ; -0.75

    ldc2_w double 0x1p-1022
    ldc2_w double 0x1p-1074
    dsub
    invokestatic Main/print(D)V  ; 0x0.fffffffffffffp-1022

    ldc2_w double 1.0
    ldc2_w double 0x1p-54
    dsub
    invokestatic Main/print(D)V  ; 1.0

    ldc2_w double -0x1.fffffffffffffp1023
    ldc2_w double 0x1.fffffffffffffp1023
    dsub
    invokestatic Main/print(D)V  ; -Infinity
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
