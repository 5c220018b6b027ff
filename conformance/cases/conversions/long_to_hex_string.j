; The class library writes a long in hexadecimal without a sign. No other case depends on that.
;
; Tests: JVMS §2.12
; Expected: exit 0
;   | 7ff0000000000000
;   | 8000000000000000
;   | ffffffffffffffff
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 9218868437227405312
    invokestatic Main/print(J)V

    ldc2_w -9223372036854775808
    invokestatic Main/print(J)V

    ldc2_w -1
    invokestatic Main/print(J)V
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokestatic java/lang/Long/toHexString(J)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
