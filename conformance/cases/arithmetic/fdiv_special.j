; fdiv by zero does not throw: it gives a signed infinity, or NaN if the dividend is zero too.
;
; Tests: JVMS §6.5.fdiv, JVMS §2.8, JLS §15.17.2
; Expected: exit 0
;   | 2139095040
;   | -8388608
;   | 2143289344
;   | 2143289344
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.0
    ldc float 0.0
    fdiv
    invokestatic Main/print(F)V  ; Infinity

    ldc float 1.0
    ldc float -0.0
    fdiv
    invokestatic Main/print(F)V  ; -Infinity

    ldc float 0.0
    ldc float 0.0
    fdiv
    invokestatic Main/print(F)V  ; NaN

    ldc float Infinity
    ldc float Infinity
    fdiv
    invokestatic Main/print(F)V  ; NaN

    ldc float -1.0
    ldc float Infinity
    fdiv
    invokestatic Main/print(F)V  ; -0.0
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
