; A MethodType entry is allowed from version 51.
;
; Tests: JVMS §4.4, JVMS §4.4.9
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

.bytecode 51.0
.class public Subject
.const methodtype ()V

.method public static run()V
    return
.end method
