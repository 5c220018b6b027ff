; lrem throws when the divisor is zero.
;
; Tests: JVMS §6.5.lrem, JLS §15.17.3
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_1
    lconst_0
    lrem
    return
.end method
