; A constant of primitive type cannot be null.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.ldc2_w
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc2_w dynamic make nothing D
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    aconst_null
    areturn
.end method
