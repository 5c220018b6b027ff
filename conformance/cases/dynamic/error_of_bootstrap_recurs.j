; Any Error from a bootstrap method is remembered. HotSpot remembers only a LinkageError, and runs the method again.
;
; Tests: JVMS §5.4.3, JVMS §5.4.3.6
; Expected: uncaught java.lang.AssertionError
;   | computing
; Departure: uncaught java.lang.AssertionError
;   | computing
;   | computing
; Origin: the specification
; Remark: resolve-failure-forgotten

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
    .catch java/lang/AssertionError from First to Second using Second
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "computing"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    new java/lang/AssertionError
    dup
    invokespecial java/lang/AssertionError/<init>()V
    athrow
.end method
