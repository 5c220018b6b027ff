; fneg flips the sign, of zeros and infinities too.
;
; Tests: JVMS §6.5.fneg, JVMS §2.8, JLS §15.15.4
; Expected: exit 0
;   | -1077936128
;   | -2147483648
;   | 0
;   | -8388608
;   | 2143289344
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    fneg
    invokestatic Main/print(F)V  ; -1.5

    ldc float 0.0
    fneg
    invokestatic Main/print(F)V  ; -0.0

    ldc float -0.0
    fneg
    invokestatic Main/print(F)V  ; 0.0

    ldc float Infinity
    fneg
    invokestatic Main/print(F)V  ; -Infinity

    ldc float NaN
    fneg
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
