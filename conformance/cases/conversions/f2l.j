; f2l rounds toward zero.
;
; Tests: JVMS §6.5.f2l, JVMS §2.8, JLS §5.1.3
; Expected: exit 0
;   | 2
;   | -1
;   | 0
;   | 0
;   | 9223371487098961920
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 2.75
    f2l
    invokestatic Main/print(J)V  ; 2

    ldc float -1.999
    f2l
    invokestatic Main/print(J)V  ; -1

    ldc float -0.0
    f2l
    invokestatic Main/print(J)V  ; 0

    ldc float 0x1p-149
    f2l
    invokestatic Main/print(J)V  ; 0

    ldc float 0x1.fffffep62
    f2l
    invokestatic Main/print(J)V  ; 9223371487098961920
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
