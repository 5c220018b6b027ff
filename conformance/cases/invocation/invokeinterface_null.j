; invokeinterface throws for a null receiver.
;
; Tests: JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokeinterface java/lang/Runnable/run()V
    return
.end method
