; ddiv by zero does not throw: it gives a signed infinity, or NaN if the dividend is zero too.
;
; Tests: JVMS §6.5.ddiv, JVMS §2.8, JLS §15.17.2
; Expected: exit 0
;   | 9218868437227405312
;   | -4503599627370496
;   | 9221120237041090560
;   | 9221120237041090560
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.0
    ldc2_w double 0.0
    ddiv
    invokestatic Main/print(D)V  ; Infinity

    ldc2_w double 1.0
    ldc2_w double -0.0
    ddiv
    invokestatic Main/print(D)V  ; -Infinity

    ldc2_w double 0.0
    ldc2_w double 0.0
    ddiv
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double Infinity
    ldc2_w double Infinity
    ddiv
    invokestatic Main/print(D)V  ; NaN

    ldc2_w double -1.0
    ldc2_w double Infinity
    ddiv
    invokestatic Main/print(D)V  ; -0.0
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
