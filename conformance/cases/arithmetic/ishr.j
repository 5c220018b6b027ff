; ishr shifts right by the low 5 bits of the distance, copying the sign bit, so it rounds down.
;
; Tests: JVMS §6.5.ishr, JLS §15.19
; Expected: exit 0
;   | 5
;   | -4
;   | -1
;   | -2147483648
;   | 1
;   | -32768
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 20
    iconst_2
    ishr
    invokestatic Main/print(I)V  ; 5

    bipush -7
    iconst_1
    ishr
    invokestatic Main/print(I)V  ; -4

    ldc -2147483648
    bipush 31
    ishr
    invokestatic Main/print(I)V  ; -1

    ldc -2147483648
    bipush 32
    ishr
    invokestatic Main/print(I)V  ; -2147483648

    ldc 2147483647
    bipush -2
    ishr
    invokestatic Main/print(I)V  ; 1

    ldc -2147483648
    bipush 16
    ishr
    invokestatic Main/print(I)V  ; -32768
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
