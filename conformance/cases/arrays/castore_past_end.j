; castore throws for an index equal to the length.
;
; Tests: JVMS §6.5.castore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray char
    iconst_2
    bipush 65
    castore
    return
.end method
