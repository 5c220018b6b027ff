; imul keeps the low 32 bits of the product, whatever sign that leaves.
;
; Tests: JVMS §6.5.imul, JLS §15.17.1
; Expected: exit 0
;   | -42
;   | 0
;   | -1
;   | -2
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 6
    bipush -7
    imul
    invokestatic Main/print(I)V  ; -42

    ldc 65536
    ldc 65536
    imul
    invokestatic Main/print(I)V  ; 0

    ldc 65537
    ldc 65535
    imul
    invokestatic Main/print(I)V  ; -1

    ldc 2147483647
    iconst_2
    imul
    invokestatic Main/print(I)V  ; -2

    ldc -2147483648
    iconst_m1
    imul
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
