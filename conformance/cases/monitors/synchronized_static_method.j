; A synchronized static method holds the monitor of the class that declares it, whichever class the call names.
;
; Tests: JVMS §6.5.invokestatic, JVMS §2.11.10
; Expected: exit 0
;   | true
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Sub/locked()V
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method

.class Base

.method static synchronized locked()V
    ldc class Base
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V
    ldc class Sub
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V
    return
.end method

.class Sub
.super Base
