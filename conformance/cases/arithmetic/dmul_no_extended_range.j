; An intermediate result has no more range than a double: what overflows stays infinite.
;
; Tests: JVMS §6.5.dmul, JVMS §2.8, JLS §15.17.1
; Expected: exit 0
;   | 9218868437227405312
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 0x1.fffffffffffffp1023
    ldc2_w double 2.0
    dmul
    ldc2_w double 2.0
    ddiv
    invokestatic Main/print(D)V  ; Infinity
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
