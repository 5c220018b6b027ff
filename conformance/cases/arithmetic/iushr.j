; iushr shifts right by the low 5 bits of the distance, filling with zeros.
;
; Tests: JVMS §6.5.iushr, JLS §15.19
; Expected: exit 0
;   | 5
;   | 2147483647
;   | 1
;   | -1
;   | 1
;   | 65535
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 20
    iconst_2
    iushr
    invokestatic Main/print(I)V  ; 5

    iconst_m1
    iconst_1
    iushr
    invokestatic Main/print(I)V  ; 2147483647

    ldc -2147483648
    bipush 31
    iushr
    invokestatic Main/print(I)V  ; 1

    iconst_m1
    bipush 32
    iushr
    invokestatic Main/print(I)V  ; -1

    iconst_m1
    iconst_m1
    iushr
    invokestatic Main/print(I)V  ; 1

    iconst_m1
    bipush 16
    iushr
    invokestatic Main/print(I)V  ; 65535
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
