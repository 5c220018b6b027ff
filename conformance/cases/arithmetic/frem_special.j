; frem gives NaN for a zero divisor or an infinite dividend, and the dividend for an infinite divisor.
;
; Tests: JVMS §6.5.frem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 2143289344
;   | 2143289344
;   | -1069547520
;   | -2147483648
;   | 2143289344
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.0
    ldc float 0.0
    frem
    invokestatic Main/print(F)V  ; NaN

    ldc float Infinity
    ldc float 3.0
    frem
    invokestatic Main/print(F)V  ; NaN

    ldc float -3.0
    ldc float Infinity
    frem
    invokestatic Main/print(F)V  ; -3.0

    ldc float -0.0
    ldc float 3.0
    frem
    invokestatic Main/print(F)V  ; -0.0

    ldc float NaN
    ldc float 3.0
    frem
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
