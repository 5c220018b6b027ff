; d2i makes NaN 0, and a value out of range the nearest int. Processors differ here; the JVM does not.
;
; Tests: JVMS §6.5.d2i, JLS §5.1.3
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
    ldc2_w double NaN
    d2i
    invokestatic Main/print(I)V  ; 0

    ldc2_w double 0x1p31
    d2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc2_w double -0x1.000002p31
    d2i
    invokestatic Main/print(I)V  ; -2147483648

    ldc2_w double 0x1.000002p32
    d2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc2_w double Infinity
    d2i
    invokestatic Main/print(I)V  ; 2147483647

    ldc2_w double -Infinity
    d2i
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
