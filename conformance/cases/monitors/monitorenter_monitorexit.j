; A thread owns a monitor from monitorenter to monitorexit.
;
; Tests: JVMS §6.5.monitorenter, JVMS §6.5.monitorexit, JLS §17.1
; Expected: exit 0
;   | true
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "lock"
    astore_1

    aload_1
    monitorenter
    aload_1
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true

    aload_1
    monitorexit
    aload_1
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; false
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
