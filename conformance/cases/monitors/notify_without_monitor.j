; notify needs the object's monitor.
;
; Tests: JLS §17.2.2
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    invokevirtual java/lang/Object/notify()V
    return
.end method
