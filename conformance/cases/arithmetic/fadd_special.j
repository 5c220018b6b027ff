; Opposite infinities add to NaN, and a sum is -0.0 only if both operands are.
;
; Tests: JVMS §6.5.fadd, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 2143289344
;   | 2143289344
;   | -8388608
;   | 0
;   | -2147483648
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float NaN
    ldc float 1.0
    fadd
    invokestatic Main/print(F)V  ; NaN

    ldc float Infinity
    ldc float -Infinity
    fadd
    invokestatic Main/print(F)V  ; NaN

    ldc float -Infinity
    ldc float 0x1.fffffep127
    fadd
    invokestatic Main/print(F)V  ; -Infinity

    ldc float 0.0
    ldc float -0.0
    fadd
    invokestatic Main/print(F)V  ; 0.0

    ldc float -0.0
    ldc float -0.0
    fadd
    invokestatic Main/print(F)V  ; -0.0

    ldc float -1.5
    ldc float 1.5
    fadd
    invokestatic Main/print(F)V  ; 0.0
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
