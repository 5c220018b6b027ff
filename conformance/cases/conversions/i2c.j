; i2c keeps the low 16 bits and extends them with zeros.
;
; Tests: JVMS §6.5.i2c, JLS §5.1.3
; Expected: exit 0
;   | 65535
;   | 65
;   | 32768
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    i2c
    invokestatic Main/print(I)V  ; 65535

    bipush 65
    i2c
    invokestatic Main/print(I)V  ; 65

    ldc 32768
    i2c
    invokestatic Main/print(I)V  ; 32768

    ldc 65536
    i2c
    invokestatic Main/print(I)V  ; 0

    ldc -2147483648
    i2c
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
