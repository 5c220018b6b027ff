; invokeinterface fails if the interface that it names cannot be loaded.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §5.4.3.4
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokeinterface Missing/m()V
    return
.end method
