; A synchronized instance method holds the monitor of its receiver until it returns, even if it overwrites local 0.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §6.5.return, JVMS §2.11.10
; Expected: exit 0
;   | true
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    dup
    dup
    invokevirtual Main/locked(Ljava/lang/Object;)V
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method synchronized locked(Ljava/lang/Object;)V
    aconst_null
    astore_0
    aload_1
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
