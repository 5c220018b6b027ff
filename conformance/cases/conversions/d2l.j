; d2l rounds toward zero.
;
; Tests: JVMS §6.5.d2l, JVMS §2.8, JLS §5.1.3
; Expected: exit 0
;   | 2
;   | -1
;   | 0
;   | 0
;   | 9223372036854774784
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 2.75
    d2l
    invokestatic Main/print(J)V  ; 2

    ldc2_w double -1.999
    d2l
    invokestatic Main/print(J)V  ; -1

    ldc2_w double -0.0
    d2l
    invokestatic Main/print(J)V  ; 0

    ldc2_w double 0x1p-1074
    d2l
    invokestatic Main/print(J)V  ; 0

    ldc2_w double 0x1.fffffffffffffp62
    d2l
    invokestatic Main/print(J)V  ; 9223372036854774784
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
