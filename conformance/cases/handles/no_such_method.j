; Resolving a handle fails as resolving its method would.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.ldc
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/absent()V
    return
.end method
