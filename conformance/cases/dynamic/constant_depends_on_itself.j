; A dynamic constant that is its own static argument cannot be resolved.
;
; Tests: JVMS §5.4.3.6
; Expected: uncaught java.lang.StackOverflowError
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/Object;)Ljava/lang/Object; dynamic make loop Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make loop Ljava/lang/Object;
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/Object;)Ljava/lang/Object;
    aload_3
    areturn
.end method
