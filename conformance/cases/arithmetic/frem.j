; frem truncates the quotient, unlike the remainder of IEEE 754. It is exact and keeps the sign of the dividend.
;
; Tests: JVMS §6.5.frem, JVMS §2.8, JLS §15.17.3
; Expected: exit 0
;   | 3fc00000
;   | 3fc00000
;   | bfc00000
;   | 80000000
;   | 40000000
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

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokestatic java/lang/Integer/toHexString(I)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
