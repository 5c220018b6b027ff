; monitorexit throws if the thread does not own the monitor.
;
; Tests: JVMS §6.5.monitorexit
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    monitorexit
    return
.end method
