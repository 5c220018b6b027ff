; The reserved opcodes may not appear in a class file. 202 is breakpoint.
;
; Tests: JVMS §4.9.1, JVMS §6.2
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    .bytes 202
    return
.end method
