; The result must convert to the type of the constant.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.ldc
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make text I
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    aload_1
    areturn
.end method
