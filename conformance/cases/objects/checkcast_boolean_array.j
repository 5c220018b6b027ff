; boolean[] and byte[] share instructions but are different types.
;
; Tests: JVMS §6.5.checkcast
; Expected: uncaught java.lang.ClassCastException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    newarray boolean
    checkcast [B
    return
.end method
