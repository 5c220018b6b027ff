; A VM that enforces structured locking makes areturn throw if its method still holds a monitor that it entered.
;
; Tests: JVMS §6.5.areturn, JVMS §2.11.10
; Expected: uncaught java.lang.IllegalMonitorStateException
; Permitted: exit 0
;   | returned
; Origin: the specification
; Remark: monitor-unbalanced

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/keep()Ljava/lang/Object;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "returned"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static keep()Ljava/lang/Object;
    ldc "lock"
    monitorenter
    aconst_null
    areturn
.end method
