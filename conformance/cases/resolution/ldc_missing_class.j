; ldc fails if its class cannot be loaded.
;
; Tests: JVMS §6.5.ldc, JVMS §5.4.3.1, JVMS §5.3
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Missing
    return
.end method
