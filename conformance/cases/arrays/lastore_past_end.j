; lastore throws for an index equal to the length.
;
; Tests: JVMS §6.5.lastore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray long
    iconst_2
    ldc2_w 7L
    lastore
    return
.end method
