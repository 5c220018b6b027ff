; An exception that leaves a synchronized method is replaced if the method no longer owns its monitor.
;
; Tests: JVMS §6.5.athrow, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/giveUp()V
    return
.end method

.method static synchronized giveUp()V
    ldc class Main
    monitorexit
    new java/lang/RuntimeException
    dup
    invokespecial java/lang/RuntimeException/<init>()V
    athrow
.end method
