; The remainder of the least int by -1 is 0, although the quotient overflows.
;
; Tests: JVMS §6.5.irem, JLS §15.17.3
; Expected: exit 0
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc -2147483648
    iconst_m1
    irem
    invokestatic Main/print(I)V  ; 0

    ldc -2147483648
    ldc -2147483648
    irem
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
