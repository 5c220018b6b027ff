; A product is rounded before it is added to. A fused multiply-add would give -0x1p-60 here.
;
; Tests: JVMS §6.5.dmul, JVMS §6.5.dadd, JVMS §2.8
; Expected: exit 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 0x1.00000004p0
    ldc2_w double 0x1.fffffff8p-1
    dmul
    ldc2_w double -1.0
    dadd
    invokestatic Main/print(D)V  ; 0.0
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
