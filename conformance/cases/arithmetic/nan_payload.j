; An operation on a NaN may or may not keep its payload. Float.floatToIntBits hides the difference.
;
; Tests: JVMS §2.3.2, JVMS §2.8, JVMS §6.5.fadd
; Expected: exit 0
;   | 2143289344
; Origin: the specification
; Remark: num-nan-bits

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc floatbits 0x7fc00123
    fconst_1
    fadd
    invokestatic Main/print(F)V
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
