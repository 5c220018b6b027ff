; castore throws for a negative index.
;
; Tests: JVMS §6.5.castore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray char
    iconst_m1
    bipush 65
    castore
    return
.end method
