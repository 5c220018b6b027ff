; fastore sets one component and faload reads it back. The component between keeps its default value.
;
; Tests: JVMS §6.5.fastore, JVMS §6.5.faload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 1069547520
;   | 0
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray float
    astore_1

    aload_1
    iconst_0
    ldc float 1.5
    fastore
    aload_1
    iconst_2
    ldc float -0.0
    fastore

    aload_1
    iconst_0
    faload
    invokestatic Main/print(F)V  ; 1.5

    aload_1
    iconst_1
    faload
    invokestatic Main/print(F)V  ; 0.0

    aload_1
    iconst_2
    faload
    invokestatic Main/print(F)V  ; -0.0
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
