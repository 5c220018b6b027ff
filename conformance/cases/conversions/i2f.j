; i2f rounds to nearest, ties to even, once an int needs more than 24 bits.
;
; Tests: JVMS §6.5.i2f, JLS §5.1.2
; Expected: exit 0
;   | 1084227584
;   | 0
;   | 1266679808
;   | 1266679810
;   | 1325400064
;   | -822083584
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    i2f
    invokestatic Main/print(F)V  ; 5.0

    iconst_0
    i2f
    invokestatic Main/print(F)V  ; 0.0

    ldc 16777217
    i2f
    invokestatic Main/print(F)V  ; 16777216.0

    ldc 16777219
    i2f
    invokestatic Main/print(F)V  ; 16777220.0

    ldc 2147483647
    i2f
    invokestatic Main/print(F)V  ; 2147483648.0

    ldc -2147483648
    i2f
    invokestatic Main/print(F)V  ; -2147483648.0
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
