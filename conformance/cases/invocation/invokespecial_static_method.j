; invokespecial fails if the method turns out to be static.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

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
