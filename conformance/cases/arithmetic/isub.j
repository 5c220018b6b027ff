; isub takes the top value from the one beneath it, and overflow wraps around.
;
; Tests: JVMS §6.5.isub, JLS §15.18.2
; Expected: exit 0
;   | 2
;   | -2
;   | 65535
;   | 2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    iconst_3
    isub
    invokestatic Main/print(I)V  ; 2

    iconst_3
    iconst_5
    isub
    invokestatic Main/print(I)V  ; -2

    ldc 65536
    iconst_1
    isub
    invokestatic Main/print(I)V  ; 65535

    ldc -2147483648
    iconst_1
    isub
    invokestatic Main/print(I)V  ; 2147483647

    iconst_0
    ldc -2147483648
    isub
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
