; drem truncates the quotient, unlike the remainder of IEEE 754. It is exact and keeps the sign of the dividend.
;
; Tests: JVMS §6.5.drem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 4609434218613702656
;   | 4609434218613702656
;   | -4613937818241073152
;   | -9223372036854775808
;   | 4607182418800017408
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 5.5
    ldc2_w double 2.0
    drem
    invokestatic Main/print(D)V  ; 1.5

    ldc2_w double 5.5
    ldc2_w double -2.0
    drem
    invokestatic Main/print(D)V  ; 1.5

    ldc2_w double -5.5
    ldc2_w double 2.0
    drem
    invokestatic Main/print(D)V  ; -1.5

    ldc2_w double -4.0
    ldc2_w double 2.0
    drem
    invokestatic Main/print(D)V  ; -0.0

    ldc2_w double 0x1p1023
    ldc2_w double 7.0
    drem
    invokestatic Main/print(D)V  ; 1.0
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
