; d2f rounds to nearest, ties to even. What is too large becomes an infinity and what is too small a signed zero.
;
; Tests: JVMS §6.5.d2f, JLS §5.1.3
; Expected: exit 0
;   | 3fc00000
;   | 3f800000
;   | 3f800002
;   | 7f800000
;   | 80000000
;   | 1
;   | 7fc00000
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

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokestatic java/lang/Integer/toHexString(I)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
