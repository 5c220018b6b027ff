; ineg changes the sign, except of the least int, which is its own negation.
;
; Tests: JVMS §6.5.ineg, JLS §15.15.4
; Expected: exit 0
;   | -5
;   | 5
;   | 0
;   | -2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    ineg
    invokestatic Main/print(I)V  ; -5

    bipush -5
    ineg
    invokestatic Main/print(I)V  ; 5

    iconst_0
    ineg
    invokestatic Main/print(I)V  ; 0

    ldc 2147483647
    ineg
    invokestatic Main/print(I)V  ; -2147483647

    ldc -2147483648
    ineg
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
