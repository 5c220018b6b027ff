; `invokespecial` tests its receiver before it looks for a body.
;
; Tests: JVMS §6.5.invokespecial
; Expected: uncaught java.lang.NullPointerException
; Departure: uncaught java.lang.AbstractMethodError
; Origin: the specification
; Remark: select-special-before-null

.bytecode 52.0
.class public Main
.super Base

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokespecial Base/m()V
    return
.end method

.class public abstract Base

.method public abstract m()V
.end method
