; The receiver is checked even if the method is final and never uses it.
;
; Tests: JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual Target/m()V
    return
.end method

.class Target

.method final m()V
    return
.end method
