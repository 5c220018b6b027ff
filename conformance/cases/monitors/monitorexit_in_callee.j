; A VM that enforces structured locking does not let a method exit a monitor that its caller entered.
;
; Tests: JVMS §6.5.monitorexit, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Permitted: exit 0
;   | released
; Origin: the specification
; Remark: monitor-unbalanced

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    monitorenter
    invokestatic Main/release()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "released"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static release()V
    ldc "lock"
    monitorexit
    return
.end method
