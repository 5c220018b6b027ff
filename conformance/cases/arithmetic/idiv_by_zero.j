; idiv throws when the divisor is zero.
;
; Tests: JVMS §6.5.idiv, JLS §15.17.2
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_0
    idiv
    return
.end method
