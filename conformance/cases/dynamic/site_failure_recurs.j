; An instruction that failed to link fails again without another call of the bootstrap method.
;
; Tests: JVMS §5.4.3, JVMS §6.5.invokedynamic
; Expected: uncaught java.lang.BootstrapMethodError
;   | linking
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
First:
    invokestatic Main/call()V
    return
Second:
    invokestatic Main/call()V
    return
    .catch java/lang/BootstrapMethodError from First to Second using Second
.end method

.method static call()V
    invokedynamic link m()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "linking"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    aconst_null
    areturn
.end method
