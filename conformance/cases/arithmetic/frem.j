; frem truncates the quotient, unlike the remainder of IEEE 754. It is exact and keeps the sign of the dividend.
;
; Tests: JVMS §6.5.frem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 1069547520
;   | 1069547520
;   | -1077936128
;   | -2147483648
;   | 1073741824
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 5.5
    ldc float 2.0
    frem
    invokestatic Main/print(F)V  ; 1.5

    ldc float 5.5
    ldc float -2.0
    frem
    invokestatic Main/print(F)V  ; 1.5

    ldc float -5.5
    ldc float 2.0
    frem
    invokestatic Main/print(F)V  ; -1.5

    ldc float -4.0
    ldc float 2.0
    frem
    invokestatic Main/print(F)V  ; -0.0

    ldc float 0x1p127
    ldc float 7.0
    frem
    invokestatic Main/print(F)V  ; 2.0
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
