; f2i makes NaN 0, and a value out of range the nearest int. Processors differ here; the JVM does not.
;
; Tests: JVMS §6.5.f2i, JLS §5.1.3
; Expected: exit 0
;   | 0
;   | 2147483647
;   | -2147483648
;   | 2147483647
;   | 2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float NaN
    f2i
    invokestatic Main/print(I)V  ; 0

    ldc float 0x1p31
    f2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc float -0x1.000002p31
    f2i
    invokestatic Main/print(I)V  ; -2147483648

    ldc float 0x1.000002p32
    f2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc float Infinity
    f2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc float -Infinity
    f2i
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
