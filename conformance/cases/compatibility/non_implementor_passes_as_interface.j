; A class that no longer implements an interface can still be passed as one. Nothing fails until a cast or a call.
;
; Tests: JLS §13.4.4, JVMS §4.10.1.2
; Expected: exit 0
;   | passed
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokestatic Main/take(Ljava/lang/Runnable;)V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method static take(Ljava/lang/Runnable;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "passed"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
