; ldiv throws when the divisor is zero.
;
; Tests: JVMS §6.5.ldiv, JLS §15.17.2
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_1
    lconst_0
    ldiv
    return
.end method
