; invokevirtual fails if the method turns out to be static. Linking comes first, so the null receiver goes unnoticed.
;
; Tests: JVMS §6.5.invokevirtual, JLS §13.4.19
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Departure: uncaught java.lang.NullPointerException
; Origin: the specification
; Remark: invoke-null-before-linking

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual Target/m()V
    return
.end method

.class Target

.method static m()V
    return
.end method
