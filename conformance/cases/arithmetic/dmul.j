; dmul rounds to nearest, ties to even, even among the subnormal values, and overflows to infinity.
;
; Tests: JVMS §6.5.dmul, JVMS §2.8, JLS §15.17.1
; Expected: exit 0
;   | -4607745368753438720
;   | 0
;   | 2
;   | 2251799813685248
;   | 9218868437227405312
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    ldc2_w double -2.5
    dmul
    invokestatic Main/print(D)V  ; -3.75

    ldc2_w double 0x1p-1074
    ldc2_w double 0.5
    dmul
    invokestatic Main/print(D)V  ; 0.0

    ldc2_w double 0x1p-1074
    ldc2_w double 1.5
    dmul
    invokestatic Main/print(D)V  ; 0x1p-1073

    ldc2_w double 0x1p-1022
    ldc2_w double 0.5
    dmul
    invokestatic Main/print(D)V  ; 0x1p-1023

    ldc2_w double 0x1.fffffffffffffp1023
    ldc2_w double 2.0
    dmul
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
