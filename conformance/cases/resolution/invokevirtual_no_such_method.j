; invokevirtual fails if lookup finds nothing. Linking comes first, so the null receiver goes unnoticed.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.3.3, JLS §13.4.12
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual Main/absent()V
    return
.end method
