; The remainder of the least long by -1 is 0, although the quotient overflows.
;
; Tests: JVMS §6.5.lrem, JLS §15.17.3
; Expected: exit 0
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w -9223372036854775808L
    ldc2_w -1L
    lrem
    invokestatic Main/print(J)V  ; 0

    ldc2_w -9223372036854775808L
    ldc2_w -9223372036854775808L
    lrem
    invokestatic Main/print(J)V  ; 0
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
