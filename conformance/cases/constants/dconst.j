; Each form of dconst pushes the double in its name; the zero is positive.
;
; Tests: JVMS §6.5.dconst_d
; Expected: exit 0
;   | 0
;   | 4607182418800017408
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

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
