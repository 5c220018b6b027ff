; iadd keeps the low 32 bits of the sum, so overflow wraps around.
;
; Tests: JVMS §6.5.iadd, JLS §15.18.2
; Expected: exit 0
;   | 5
;   | 65536
;   | -2147483648
;   | 2147483647
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    iconst_3
    iadd
    invokestatic Main/print(I)V  ; 5

    ldc 65535
    iconst_1
    iadd
    invokestatic Main/print(I)V  ; 65536

    ldc 2147483647
    iconst_1
    iadd
    invokestatic Main/print(I)V  ; -2147483648

    ldc -2147483648
    iconst_m1
    iadd
    invokestatic Main/print(I)V  ; 2147483647

    ldc -2147483648
    ldc -2147483648
    iadd
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
