; return throws if its synchronized method no longer owns the monitor that the call entered.
;
; Tests: JVMS §6.5.return, JVMS §2.11.10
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
    return
.end method
