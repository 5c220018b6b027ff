; freturn throws if its synchronized method no longer owns the monitor that the call entered.
;
; Tests: JVMS §6.5.freturn, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/giveUp()F
    return
.end method

.method static synchronized giveUp()F
    ldc class Main
    monitorexit
    fconst_1
    freturn
.end method
