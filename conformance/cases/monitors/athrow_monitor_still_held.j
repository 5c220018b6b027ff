; A VM that enforces structured locking replaces an exception that leaves a method which still holds a monitor.
;
; Tests: JVMS §6.5.athrow, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Permitted: uncaught java.lang.RuntimeException
; Origin: the specification
; Remark: monitor-unbalanced

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    monitorenter
    new java/lang/RuntimeException
    dup
    invokespecial java/lang/RuntimeException/<init>()V
    athrow
.end method
