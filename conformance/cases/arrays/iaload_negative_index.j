; iaload throws for a negative index, even one that scaling by the size of a component would wrap to zero.
;
; Tests: JVMS §6.5.iaload, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray int
    ldc -2147483648
    iaload
    return
.end method
