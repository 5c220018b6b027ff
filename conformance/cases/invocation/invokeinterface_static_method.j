; invokeinterface fails if the method turns out to be static.
;
; Tests: JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokeinterface Face/m()V
    return
.end method

.interface public Face

.method public static m()V
    return
.end method
