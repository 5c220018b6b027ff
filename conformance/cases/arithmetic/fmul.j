; fmul rounds to nearest, ties to even, even among the subnormal values, and overflows to infinity.
;
; Tests: JVMS §6.5.fmul, JVMS §2.8, JLS §15.17.1
; Expected: exit 0
;   | -1066401792
;   | 0
;   | 2
;   | 4194304
;   | 2139095040
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    ldc float -2.5
    fmul
    invokestatic Main/print(F)V  ; -3.75

    ldc float 0x1p-149
    ldc float 0.5
    fmul
    invokestatic Main/print(F)V  ; 0.0

    ldc float 0x1p-149
    ldc float 1.5
    fmul
    invokestatic Main/print(F)V  ; 0x1p-148

    ldc float 0x1p-126
    ldc float 0.5
    fmul
    invokestatic Main/print(F)V  ; 0x1p-127

    ldc float 0x1.fffffep127
    ldc float 2.0
    fmul
    invokestatic Main/print(F)V  ; Infinity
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
