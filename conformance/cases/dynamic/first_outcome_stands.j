; Two threads run the bootstrap method of one constant. The first to finish decides, and the outcome of the other is
; ignored, even a failure. HotSpot throws that failure.
;
; Tests: JVMS §5.4.3.6, JVMS §5.4.3
; Expected: exit 0
;   | quicker
; Departure: uncaught java.lang.BootstrapMethodError
; Origin: the specification
; Remark: resolve-race

.bytecode 55.0
.class public Main
.super java/lang/Thread
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc dynamic make value Ljava/lang/Object;
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method

.method <init>()V
    aload_0
    invokespecial java/lang/Thread/<init>()V
    return
.end method

.method public run()V
    ldc dynamic make value Ljava/lang/Object;
    return
.end method

; In the main thread, this lets another thread resolve the constant and then throws.
.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    invokestatic java/lang/Thread/currentThread()Ljava/lang/Thread;
    instanceof Main
    ifeq Slower
    ldc "quicker"
    areturn
Slower:
    new Main
    dup
    invokespecial Main/<init>()V
    dup
    invokevirtual Main/start()V
    invokevirtual Main/join()V
    aconst_null
    athrow
.end method
