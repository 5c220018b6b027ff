; Infinity times zero is NaN; otherwise the signs multiply, those of zeros and infinities too.
;
; Tests: JVMS §6.5.dmul, JVMS §2.8, JLS §15.17.1
; Expected: exit 0
;   | 9221120237041090560
;   | -9223372036854775808
;   | 0
;   | 9218868437227405312
;   | 9221120237041090560
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double Infinity
    ldc2_w double 0.0
    dmul
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double -0.0
    ldc2_w double 2.0
    dmul
    invokestatic Main/print(D)V  ; -0.0

    ldc2_w double -0.0
    ldc2_w double -0.0
    dmul
    invokestatic Main/print(D)V  ; 0.0

    ldc2_w double -Infinity
    ldc2_w double -2.0
    dmul
    invokestatic Main/print(D)V  ; Infinity

    ldc2_w double NaN
    ldc2_w double 0.0
    dmul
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
