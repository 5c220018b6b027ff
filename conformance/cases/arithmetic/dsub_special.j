; Subtraction from zero is not negation: 0.0 less 0.0 is 0.0. Infinity less itself is NaN.
;
; Tests: JVMS §6.5.dsub, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 0
;   | -9223372036854775808
;   | 9221120237041090560
;   | -4503599627370496
;   | 9221120237041090560
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 0.0
    ldc2_w double 0.0
    dsub
    invokestatic Main/print(D)V  ; 0.0

    ldc2_w double -0.0
    ldc2_w double 0.0
    dsub
    invokestatic Main/print(D)V  ; -0.0

    ldc2_w double Infinity
    ldc2_w double Infinity
    dsub
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double 1.0
    ldc2_w double Infinity
    dsub
    invokestatic Main/print(D)V  ; -Infinity

    ldc2_w double 1.0
    ldc2_w double NaN
    dsub
    invokestatic Main/print(D)V  ; NaN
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
