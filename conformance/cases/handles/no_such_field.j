; Resolving a handle fails as resolving its field would.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.ldc
; Expected: uncaught java.lang.NoSuchFieldError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle getstatic Main/absent I
    return
.end method
