; A float becomes a byte in two steps, saturating and then truncating, so a huge value ends as -1.
;
; Tests: JVMS §6.5.f2i, JVMS §6.5.i2b, JLS §5.1.3
; Expected: exit 0
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1e10
    f2i
    i2b
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
