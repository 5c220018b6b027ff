; A synchronized method exits its own monitor and enters it again. The first entry counts as the invoker's, so the
; exit breaks the second rule of structured locking. HotSpot lets it pass.
;
; Tests: JVMS §2.11.10, JVMS §6.5.monitorexit
; Expected: exit 0
; Permitted: uncaught java.lang.IllegalMonitorStateException
; Origin: HotSpot 17 and 25
; Remark: monitor-own-entry

.bytecode 52.0
.class public Main

.method public static synchronized main([Ljava/lang/String;)V
    ldc class Main
    monitorexit
    ldc class Main
    monitorenter
    return
.end method
