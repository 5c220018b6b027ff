; i2b keeps the low 8 bits and extends their sign.
;
; Tests: JVMS §6.5.i2b, JLS §5.1.3
; Expected: exit 0
;   | -56
;   | 127
;   | -128
;   | 0
;   | 127
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    sipush 200
    i2b
    invokestatic Main/print(I)V  ; -56

    bipush 127
    i2b
    invokestatic Main/print(I)V  ; 127

    sipush 128
    i2b
    invokestatic Main/print(I)V  ; -128

    sipush 256
    i2b
    invokestatic Main/print(I)V  ; 0

    sipush -129
    i2b
    invokestatic Main/print(I)V  ; 127

    ldc 2147483647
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
