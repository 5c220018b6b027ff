; The least int divided by -1 overflows to itself. It does not throw, though some processors trap on it.
;
; Tests: JVMS §6.5.idiv, JLS §15.17.2, JVMS §2.3.1
; Expected: exit 0
;   | -2147483648
;   | 2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc -2147483648
    iconst_m1
    idiv
    invokestatic Main/print(I)V  ; -2147483648

    ldc -2147483647
    iconst_m1
    idiv
    invokestatic Main/print(I)V  ; 2147483647

    ldc -2147483648
    iconst_1
    idiv
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
