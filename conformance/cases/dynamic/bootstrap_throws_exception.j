; An exception from a bootstrap method is wrapped.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.invokedynamic
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokedynamic link m()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    new java/lang/IllegalStateException
    dup
    invokespecial java/lang/IllegalStateException/<init>()V
    athrow
.end method
