; i2l extends the sign.
;
; Tests: JVMS §6.5.i2l, JLS §5.1.2
; Expected: exit 0
;   | 5
;   | -1
;   | 2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    i2l
    invokestatic Main/print(J)V  ; 5

    iconst_m1
    i2l
    invokestatic Main/print(J)V  ; -1

    ldc 2147483647
    i2l
    invokestatic Main/print(J)V  ; 2147483647

    ldc -2147483648
    i2l
    invokestatic Main/print(J)V  ; -2147483648
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
