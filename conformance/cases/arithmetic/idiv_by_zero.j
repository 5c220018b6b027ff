; An int divided by zero throws.
;
; Tests: JVMS §6.5.idiv, JLS §15.17.2
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.class public Main
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_0
    idiv
    return
.end method
