; Unreachable code is allowed if it has a frame and fits it.
;
; Tests: JVMS §4.10.1.6
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    .limit stack 1
    return
    .stack stack Object java/lang/Throwable
    nop
    athrow
.end method
