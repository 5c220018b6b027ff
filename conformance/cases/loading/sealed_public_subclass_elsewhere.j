; A listed subclass may be in another package of the module if it is public.
;
; Tests: JVMS §5.3.5
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 61.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.super p/Base

.method public static run()V
    return
.end method

.class public p/Base
.permits Subject
