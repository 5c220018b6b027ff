; The result of irem has the sign of the dividend.
;
; Tests: JVMS §6.5.irem, JLS §15.17.3
; Expected: exit 0
;   | 1
;   | -1
;   | 1
;   | -1
;   | -1
;   | 2147483647
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    iconst_3
    irem
    invokestatic Main/print(I)V  ; 1

    bipush -7
    iconst_3
    irem
    invokestatic Main/print(I)V  ; -1

    bipush 7
    bipush -3
    irem
    invokestatic Main/print(I)V  ; 1

    bipush -7
    bipush -3
    irem
    invokestatic Main/print(I)V  ; -1

    ldc -2147483648
    ldc 2147483647
    irem
    invokestatic Main/print(I)V  ; -1

    ldc 2147483647
    ldc -2147483648
    irem
    invokestatic Main/print(I)V  ; 2147483647
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
