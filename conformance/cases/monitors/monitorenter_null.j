; monitorenter throws for null.
;
; Tests: JVMS §6.5.monitorenter, JLS §14.19
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    monitorenter
    return
.end method
