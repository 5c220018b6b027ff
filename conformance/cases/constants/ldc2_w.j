; ldc2_w pushes a long or a double. The low half of a long is unsigned.
;
; Tests: JVMS §6.5.ldc2_w, JVMS §4.4.5
; Expected: exit 0
;   | 4294967295
;   | -9223372036854775808
;   | 4609434218613702656
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 4294967295L
    invokestatic Main/print(J)V  ; 4294967295
    ldc2_w -9223372036854775808L
    invokestatic Main/print(J)V  ; -9223372036854775808
    ldc2_w double 1.5
    invokestatic Main/print(D)V  ; 1.5
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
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
