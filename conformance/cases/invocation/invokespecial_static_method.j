; invokespecial fails if the method turns out to be static.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Departure: uncaught java.lang.NullPointerException
; Origin: the specification
; Remark: invoke-null-before-linking

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokespecial Main/m()V
    return
.end method

.method static m()V
    return
.end method
