; l2f rounds once, to nearest. Going by way of a double would round the third value twice, and wrongly.
;
; Tests: JVMS §6.5.l2f, JLS §5.1.2
; Expected: exit 0
;   | 1084227584
;   | 1266679808
;   | 1568669697
;   | 1593835520
;   | -553648128
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 5L
    l2f
    invokestatic Main/print(F)V  ; 5.0

    ldc2_w 16777217L
    l2f
    invokestatic Main/print(F)V  ; 16777216.0

    ldc2_w 1152921573326323713L
    l2f
    invokestatic Main/print(F)V  ; 0x1.000002p60

    ldc2_w 9223372036854775807L
    l2f
    invokestatic Main/print(F)V  ; 0x1p63

    ldc2_w -9223372036854775808L
    l2f
    invokestatic Main/print(F)V  ; -0x1p63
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
