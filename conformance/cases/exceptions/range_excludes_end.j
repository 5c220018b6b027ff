; The range of a handler excludes the instruction at its end.
;
; Tests: JVMS §2.10, JVMS §4.7.3
; Expected: uncaught java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    iconst_1
    iconst_0
End:
    idiv
    return
Catch:
    return
    .catch all from Try to End using Catch
.end method
