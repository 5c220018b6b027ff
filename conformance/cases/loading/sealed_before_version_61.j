; PermittedSubclasses means nothing in a class file older than version 61.
;
; Tests: JVMS §4.7, JVMS §5.3.5
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 60.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.super Base

.method public static run()V
    return
.end method

.class Base
.permits Another
