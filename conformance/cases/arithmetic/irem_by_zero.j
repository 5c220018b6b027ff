; irem throws when the divisor is zero.
;
; Tests: JVMS §6.5.irem, JLS §15.17.3
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_0
    irem
    return
.end method
