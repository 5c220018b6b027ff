; Subtraction from zero is not negation: 0.0 less 0.0 is 0.0. Infinity less itself is NaN.
;
; Tests: JVMS §6.5.fsub, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 0
;   | 80000000
;   | 7fc00000
;   | ff800000
;   | 7fc00000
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

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokestatic java/lang/Integer/toHexString(I)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
