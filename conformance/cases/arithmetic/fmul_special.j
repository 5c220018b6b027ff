; Infinity times zero is NaN; otherwise the signs multiply, those of zeros and infinities too.
;
; Tests: JVMS §6.5.fmul, JVMS §2.8, JLS §15.17.1
; Expected: exit 0
;   | 2143289344
;   | -2147483648
;   | 0
;   | 2139095040
;   | 2143289344
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float Infinity
    ldc float 0.0
    fmul
    invokestatic Main/print(F)V  ; NaN

    ldc float -0.0
    ldc float 2.0
    fmul
    invokestatic Main/print(F)V  ; -0.0

    ldc float -0.0
    ldc float -0.0
    fmul
    invokestatic Main/print(F)V  ; 0.0

    ldc float -Infinity
    ldc float -2.0
    fmul
    invokestatic Main/print(F)V  ; Infinity

    ldc float NaN
    ldc float 0.0
    fmul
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
