; Each form of fconst pushes the float in its name; the zero is positive.
;
; Tests: JVMS §6.5.fconst_f
; Expected: exit 0
;   | 0
;   | 1065353216
;   | 1073741824
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    fconst_0
    invokestatic Main/print(F)V  ; 0.0
    fconst_1
    invokestatic Main/print(F)V  ; 1.0
    fconst_2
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
