; Resolving a method type resolves each class that it mentions.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.ldc
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodtype (LMissing;)V
    return
.end method
