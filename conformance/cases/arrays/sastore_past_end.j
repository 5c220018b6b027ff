; sastore throws for an index equal to the length.
;
; Tests: JVMS §6.5.sastore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray short
    iconst_2
    sipush 32767
    sastore
    return
.end method
