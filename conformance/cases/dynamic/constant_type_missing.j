; The type of a dynamic constant is resolved before the bootstrap method is called.
;
; Tests: JVMS §5.4.3.6
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make value LMissing;
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "computing"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    aconst_null
    areturn
.end method
