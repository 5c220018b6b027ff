; bastore throws for an index equal to the length.
;
; Tests: JVMS §6.5.bastore, JLS §15.10.4
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray byte
    iconst_2
    bipush 127
    bastore
    return
.end method
