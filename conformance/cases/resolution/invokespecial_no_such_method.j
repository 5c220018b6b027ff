; invokespecial fails if lookup finds nothing.
;
; Tests: JVMS §6.5.invokespecial, JVMS §5.4.3.3
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokespecial Main/absent()V
    return
.end method
