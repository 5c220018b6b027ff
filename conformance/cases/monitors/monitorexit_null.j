; monitorexit throws for null.
;
; Tests: JVMS §6.5.monitorexit
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    monitorexit
    return
.end method
