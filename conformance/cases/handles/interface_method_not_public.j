; A handle of kind 9 fails as invokeinterface does when the selected method is neither public nor private.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.implements java/lang/Runnable

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokeinterface java/lang/Runnable/run()V
    new Main
    dup
    invokespecial Main/<init>()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(Ljava/lang/Runnable;)V
    return
.end method

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method run()V
    return
.end method
