; ixor sets each of the 32 bits that just one operand has.
;
; Tests: JVMS §6.5.ixor, JLS §15.22.1
; Expected: exit 0
;   | 6
;   | 2147483647
;   | -1
;   | 2147483647
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 12
    bipush 10
    ixor
    invokestatic Main/print(I)V  ; 6

    iconst_m1
    ldc -2147483648
    ixor
    invokestatic Main/print(I)V  ; 2147483647

    ldc 2147483647
    ldc -2147483648
    ixor
    invokestatic Main/print(I)V  ; -1

    ldc 2147483647
    iconst_0
    ixor
    invokestatic Main/print(I)V  ; 2147483647
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
