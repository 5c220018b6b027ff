; An exception that leaves a synchronized method exits its monitor.
;
; Tests: JVMS §6.5.athrow, JVMS §2.11.10
; Expected: exit 0
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    invokestatic Main/locked()V
    return
Catch:
    ldc class Main
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V
    return
    .catch all from Try to Catch using Catch
.end method

.method static synchronized locked()V
    aconst_null
    athrow
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
