; newarray throws for a negative count.
;
; Tests: JVMS §6.5.newarray, JLS §15.10.2
; Expected: uncaught java.lang.NegativeArraySizeException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    newarray int
    return
.end method
