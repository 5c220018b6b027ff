; The first parameter of a constant's bootstrap method must be declared as a Lookup.
;
; Tests: JVMS §5.4.3.6
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make value Ljava/lang/Object;
    return
.end method

.method static make(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    aconst_null
    areturn
.end method
