; invokespecial throws for a null receiver.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokespecial java/lang/Object/toString()Ljava/lang/String;
    return
.end method
