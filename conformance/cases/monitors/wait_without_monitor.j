; wait needs the object's monitor.
;
; Tests: JLS §17.2.1
; Expected: uncaught java.lang.IllegalMonitorStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    invokevirtual java/lang/Object/wait()V
    return
.end method
