; A Methodref may not name an interface.
;
; Tests: JVMS §5.4.3.3, JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual java/lang/Runnable/run()V
    return
.end method
