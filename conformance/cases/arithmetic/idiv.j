; idiv rounds toward zero, whatever the signs.
;
; Tests: JVMS §6.5.idiv, JLS §15.17.2
; Expected: exit 0
;   | 3
;   | -3
;   | -3
;   | 3
;   | 0
;   | 715827882
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    iconst_2
    idiv
    invokestatic Main/print(I)V  ; 3

    bipush -7
    iconst_2
    idiv
    invokestatic Main/print(I)V  ; -3

    bipush 7
    bipush -2
    idiv
    invokestatic Main/print(I)V  ; -3

    bipush -7
    bipush -2
    idiv
    invokestatic Main/print(I)V  ; 3

    ldc 2147483647
    ldc -2147483648
    idiv
    invokestatic Main/print(I)V  ; 0

    ldc 2147483647
    iconst_3
    idiv
    invokestatic Main/print(I)V  ; 715827882
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
