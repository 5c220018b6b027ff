; The short forms of dstore and dload reach locals 0 to 3. A double takes two, so the even and the odd ones take
; turns.
;
; Tests: JVMS §6.5.dstore_n, JVMS §6.5.dload_n, JVMS §2.6.1
; Expected: exit 0
;   | 4609434218613702656
;   | 9218868437227405312
;   | -9223372036854775808
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    dstore_0
    ldc2_w double Infinity
    dstore_2

    dload_0
    invokestatic Main/print(D)V  ; 1.5
    dload_2
    invokestatic Main/print(D)V  ; Infinity

    ldc2_w double -0.0
    dstore_1
    ldc2_w double 0x1p-1074
    dstore_3

    dload_1
    invokestatic Main/print(D)V  ; -0.0
    dload_3
    invokestatic Main/print(D)V  ; the smallest subnormal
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
