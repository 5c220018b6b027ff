; d2f rounds to nearest, ties to even. What is too large becomes an infinity and what is too small a signed zero.
;
; Tests: JVMS §6.5.d2f, JLS §5.1.3
; Expected: exit 0
;   | 1069547520
;   | 1065353216
;   | 1065353218
;   | 2139095040
;   | -2147483648
;   | 1
;   | 2143289344
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    d2f
    invokestatic Main/print(F)V  ; 1.5

    ldc2_w double 0x1.000001p0
    d2f
    invokestatic Main/print(F)V  ; 1.0

    ldc2_w double 0x1.000003p0
    d2f
    invokestatic Main/print(F)V  ; 0x1.000004p0

    ldc2_w double 0x1.ffffffp127
    d2f
    invokestatic Main/print(F)V  ; Infinity

    ldc2_w double -0x1p-150
    d2f
    invokestatic Main/print(F)V  ; -0.0

    ldc2_w double 0x1.8p-150
    d2f
    invokestatic Main/print(F)V  ; 0x1p-149

    ldc2_w double NaN
    d2f
    invokestatic Main/print(F)V  ; NaN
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
