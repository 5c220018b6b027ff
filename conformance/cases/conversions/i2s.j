; i2s keeps the low 16 bits and extends their sign.
;
; Tests: JVMS §6.5.i2s, JLS §5.1.3
; Expected: exit 0
;   | -25536
;   | 32767
;   | -32768
;   | 0
;   | 32767
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc 40000
    i2s
    invokestatic Main/print(I)V  ; -25536

    sipush 32767
    i2s
    invokestatic Main/print(I)V  ; 32767

    ldc 32768
    i2s
    invokestatic Main/print(I)V  ; -32768

    ldc 65536
    i2s
    invokestatic Main/print(I)V  ; 0

    ldc -32769
    i2s
    invokestatic Main/print(I)V  ; 32767
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
