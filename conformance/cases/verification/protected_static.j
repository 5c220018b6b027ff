; The protected check does not apply to static members.
;
; Tests: JVMS §4.10.1.8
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
.super p/Base

.method public static run()V
    getstatic p/Base/x I
    return
.end method

.class public p/Base
.field protected static x I
