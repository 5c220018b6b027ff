; Each form of dconst pushes the double in its name; the zero is positive.
;
; Tests: JVMS §6.5.dconst_d
; Expected: exit 0
;   | 0
;   | 3ff0000000000000
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    dconst_0
    invokestatic Main/print(D)V  ; 0.0
    dconst_1
    invokestatic Main/print(D)V  ; 1.0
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
