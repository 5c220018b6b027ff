; drem truncates the quotient, unlike the remainder of IEEE 754. It is exact and keeps the sign of the dividend.
;
; Tests: JVMS §6.5.drem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 3ff8000000000000
;   | 3ff8000000000000
;   | bff8000000000000
;   | 8000000000000000
;   | 3ff0000000000000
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

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokestatic java/lang/Long/toHexString(J)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
