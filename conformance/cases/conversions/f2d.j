; f2d is exact, for subnormal floats too.
;
; Tests: JVMS §6.5.f2d, JLS §5.1.2
; Expected: exit 0
;   | 3ff8000000000000
;   | 3fb99999a0000000
;   | 36a0000000000000
;   | 8000000000000000
;   | fff0000000000000
;   | 7ff8000000000000
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    f2d
    invokestatic Main/print(D)V  ; 1.5

    ldc float 0.1
    f2d
    invokestatic Main/print(D)V  ; 0x1.99999ap-4

    ldc float 0x1p-149
    f2d
    invokestatic Main/print(D)V  ; 0x1p-149

    ldc float -0.0
    f2d
    invokestatic Main/print(D)V  ; -0.0

    ldc float -Infinity
    f2d
    invokestatic Main/print(D)V  ; -Infinity

    ldc float NaN
    f2d
    invokestatic Main/print(D)V  ; NaN
    return
.end method

; Prints the bits in hexadecimal, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokestatic java/lang/Long/toHexString(J)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
