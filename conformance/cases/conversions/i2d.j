; i2d is exact for every int.
;
; Tests: JVMS §6.5.i2d, JLS §5.1.2
; Expected: exit 0
;   | 4617315517961601024
;   | 0
;   | 4715268810125344768
;   | 4746794007244308480
;   | -4476578029606273024
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    i2d
    invokestatic Main/print(D)V  ; 5.0

    iconst_0
    i2d
    invokestatic Main/print(D)V  ; 0.0

    ldc 16777217
    i2d
    invokestatic Main/print(D)V  ; 16777217.0

    ldc 2147483647
    i2d
    invokestatic Main/print(D)V  ; 2147483647.0

    ldc -2147483648
    i2d
    invokestatic Main/print(D)V  ; -2147483648.0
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
