; Monitors need not be exited in the reverse order of their entry.
;
; Tests: JVMS §6.5.monitorexit, JVMS §2.11.10
; Expected: exit 0
;   | false
;   | true
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "first"
    monitorenter
    ldc "second"
    monitorenter
    ldc "first"
    monitorexit

    ldc "first"
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; false
    ldc "second"
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true

    ldc "second"
    monitorexit
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
