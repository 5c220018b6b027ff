; If the handle of the bootstrap method does not resolve, that error is thrown unwrapped.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.invokedynamic
; Expected: uncaught java.lang.NoSuchMethodError
; Edition 8: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokedynamic link m()V
    return
.end method
