; A bootstrap method may be declared to return Object, but what it returns must be a call site.
;
; Tests: JVMS §5.4.3.6
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    invokedynamic link m()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/Object;
    aload_1
    areturn
.end method
