; iastore throws for a negative index.
;
; Tests: JVMS §6.5.iastore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray int
    iconst_m1
    bipush 7
    iastore
    return
.end method
