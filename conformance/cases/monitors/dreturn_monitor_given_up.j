; dreturn throws if its synchronized method no longer owns the monitor that the call entered.
;
; Tests: JVMS §6.5.dreturn, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/giveUp()D
    return
.end method

.method static synchronized giveUp()D
    ldc class Main
    monitorexit
    dconst_1
    dreturn
.end method
