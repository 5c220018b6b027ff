; d2i rounds toward zero.
;
; Tests: JVMS §6.5.d2i, JVMS §2.8, JLS §5.1.3
; Expected: exit 0
;   | 2
;   | -1
;   | 0
;   | 0
;   | 2147483647
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 2.75
    d2i
    invokestatic Main/print(I)V  ; 2

    ldc2_w double -1.999
    d2i
    invokestatic Main/print(I)V  ; -1

    ldc2_w double -0.0
    d2i
    invokestatic Main/print(I)V  ; 0

    ldc2_w double 0x1p-1074
    d2i
    invokestatic Main/print(I)V  ; 0

    ldc2_w double 0x1.fffffffffffffp30
    d2i
    invokestatic Main/print(I)V  ; 2147483647
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
