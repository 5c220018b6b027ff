; invokespecial fails if lookup finds nothing.
;
; Tests: JVMS §6.5.invokespecial, JVMS §5.4.3.3
; Expected: uncaught java.lang.NoSuchMethodError
; Departure: uncaught java.lang.NullPointerException
; Origin: the specification
; Remark: invoke-null-before-linking

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokespecial Main/absent()V
    return
.end method
