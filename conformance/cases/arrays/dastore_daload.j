; dastore sets one component and daload reads it back. The component between keeps its default value.
;
; Tests: JVMS §6.5.dastore, JVMS §6.5.daload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 4609434218613702656
;   | 0
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray double
    astore_1

    aload_1
    iconst_0
    ldc2_w double 1.5
    dastore
    aload_1
    iconst_2
    ldc2_w double -0.0
    dastore

    aload_1
    iconst_0
    daload
    invokestatic Main/print(D)V  ; 1.5

    aload_1
    iconst_1
    daload
    invokestatic Main/print(D)V  ; 0.0

    aload_1
    iconst_2
    daload
    invokestatic Main/print(D)V  ; -0.0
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
