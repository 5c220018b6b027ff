; f2i rounds toward zero.
;
; Tests: JVMS §6.5.f2i, JVMS §2.8, JLS §5.1.3
; Expected: exit 0
;   | 2
;   | -1
;   | 0
;   | 0
;   | 2147483520
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 2.75
    f2i
    invokestatic Main/print(I)V  ; 2

    ldc float -1.999
    f2i
    invokestatic Main/print(I)V  ; -1

    ldc float -0.0
    f2i
    invokestatic Main/print(I)V  ; 0

    ldc float 0x1p-149
    f2i
    invokestatic Main/print(I)V  ; 0

    ldc float 0x1.fffffep30
    f2i
    invokestatic Main/print(I)V  ; 2147483520
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
