; iand sets each of the 32 bits that both operands have.
;
; Tests: JVMS §6.5.iand, JLS §15.22.1
; Expected: exit 0
;   | 8
;   | -2147483648
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 12
    bipush 10
    iand
    invokestatic Main/print(I)V  ; 8

    iconst_m1
    ldc -2147483648
    iand
    invokestatic Main/print(I)V  ; -2147483648

    ldc 2147483647
    ldc -2147483648
    iand
    invokestatic Main/print(I)V  ; 0

    ldc 2147483647
    iconst_0
    iand
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
