; f2d is exact, for subnormal floats too.
;
; Tests: JVMS §6.5.f2d, JLS §5.1.2
; Expected: exit 0
;   | 4609434218613702656
;   | 4591870180174331904
;   | 3936146074321813504
;   | -9223372036854775808
;   | -4503599627370496
;   | 9221120237041090560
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

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
