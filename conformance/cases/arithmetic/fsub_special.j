; Subtraction from zero is not negation: 0.0 less 0.0 is 0.0. Infinity less itself is NaN.
;
; Tests: JVMS §6.5.fsub, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 0
;   | -2147483648
;   | 2143289344
;   | -8388608
;   | 2143289344
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 0.0
    ldc float 0.0
    fsub
    invokestatic Main/print(F)V  ; 0.0

    ldc float -0.0
    ldc float 0.0
    fsub
    invokestatic Main/print(F)V  ; -0.0

    ldc float Infinity
    ldc float Infinity
    fsub
    invokestatic Main/print(F)V  ; NaN

    ldc float 1.0
    ldc float Infinity
    fsub
    invokestatic Main/print(F)V  ; -Infinity

    ldc float 1.0
    ldc float NaN
    fsub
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
