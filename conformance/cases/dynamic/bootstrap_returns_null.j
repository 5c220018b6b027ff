; A bootstrap method must return a call site.
;
; Tests: JVMS §5.4.3.6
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
    aconst_null
    areturn
.end method
