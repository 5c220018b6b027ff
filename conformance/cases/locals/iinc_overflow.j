; iinc wraps around as iadd does.
;
; Tests: JVMS §6.5.iinc
; Expected: exit 0
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc 2147483647
    istore_1
    iinc 1 1
    iload_1
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
