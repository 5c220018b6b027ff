; sastore throws for a negative index.
;
; Tests: JVMS §6.5.sastore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray short
    iconst_m1
    sipush 32767
    sastore
    return
.end method
