; f2l makes NaN 0, and a value out of range the nearest long. Processors differ here; the JVM does not.
;
; Tests: JVMS §6.5.f2l, JLS §5.1.3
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
    ldc float NaN
    f2l
    invokestatic Main/print(J)V  ; 0

    ldc float 0x1p63
    f2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc float -0x1.000002p63
    f2l
    invokestatic Main/print(J)V  ; -9223372036854775808

    ldc float 0x1.000002p64
    f2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc float Infinity
    f2l
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc float -Infinity
    f2l
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
