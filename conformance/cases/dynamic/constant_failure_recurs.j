; A dynamic constant that failed fails for every instruction, without another call of the bootstrap method.
;
; Tests: JVMS §5.4.3, JVMS §5.4.3.6
; Expected: uncaught java.lang.BootstrapMethodError
;   | computing
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
First:
    ldc dynamic make value Ljava/lang/Object;
    return
Second:
    ldc dynamic make value Ljava/lang/Object;
    return
    .catch java/lang/BootstrapMethodError from First to Second using Second
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "computing"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    new java/lang/IllegalStateException
    dup
    invokespecial java/lang/IllegalStateException/<init>()V
    athrow
.end method
