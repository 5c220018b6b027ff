; drem gives NaN for a zero divisor or an infinite dividend, and the dividend for an infinite divisor.
;
; Tests: JVMS §6.5.drem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 9221120237041090560
;   | 9221120237041090560
;   | -4609434218613702656
;   | -9223372036854775808
;   | 9221120237041090560
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.0
    ldc2_w double 0.0
    drem
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double Infinity
    ldc2_w double 3.0
    drem
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double -3.0
    ldc2_w double Infinity
    drem
    invokestatic Main/print(D)V  ; -3.0

    ldc2_w double -0.0
    ldc2_w double 3.0
    drem
    invokestatic Main/print(D)V  ; -0.0

    ldc2_w double NaN
    ldc2_w double 3.0
    drem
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
