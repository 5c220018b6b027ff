; d2l makes NaN 0, and a value out of range the nearest long. Processors differ here; the JVM does not.
;
; Tests: JVMS §6.5.d2l, JLS §5.1.3
; Expected: exit 0
;   | 0
;   | 9223372036854775807
;   | -9223372036854775808
;   | 9223372036854775807
;   | 9223372036854775807
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double NaN
    d2l
    invokestatic Main/print(J)V  ; 0

    ldc2_w double 0x1p63
    d2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w double -0x1.000002p63
    d2l
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc2_w double 0x1.000002p64
    d2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w double Infinity
    d2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w double -Infinity
    d2l
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
