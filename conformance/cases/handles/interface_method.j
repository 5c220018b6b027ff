; A handle of kind 9 behaves as invokeinterface.
;
; Tests: JVMS §5.4.3.5
; Expected: exit 0
;   | Target.run
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokeinterface java/lang/Runnable/run()V
    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(Ljava/lang/Runnable;)V
    return
.end method

.class Target
.implements java/lang/Runnable

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.run"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
