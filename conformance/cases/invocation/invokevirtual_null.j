; invokevirtual throws for a null receiver.
;
; Tests: JVMS §6.5.invokevirtual, JLS §15.12.4.4
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual java/lang/Object/toString()Ljava/lang/String;
    return
.end method
