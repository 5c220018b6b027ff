; dadd rounds the exact sum to the nearest double, ties to even, and overflows to infinity.
;
; Tests: JVMS §6.5.dadd, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | 4615626668101337088
;   | 4845873199050653696
;   | 4845873199050653698
;   | 2
;   | 9218868437227405312
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    ldc2_w double 2.25
    dadd
    invokestatic Main/print(D)V  ; 3.75

    ldc2_w double 0x1p53
    ldc2_w double 1.0
    dadd
    invokestatic Main/print(D)V  ; 0x1p53

    ldc2_w double 0x1p53
    ldc2_w double 3.0
    dadd
    invokestatic Main/print(D)V  ; 0x1.0000000000002p53

    ldc2_w double 0x1p-1074
    ldc2_w double 0x1p-1074
    dadd
    invokestatic Main/print(D)V  ; 0x1p-1073

    ldc2_w double 0x1.fffffffffffffp1023
    ldc2_w double 0x1.fffffffffffffp1023
    dadd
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
