; Subroutines are forbidden from version 51.
;
; Tests: JVMS §4.9.1, JVMS §6.5.jsr
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 51.0
.class public Subject

.method public static run()V
    .frames off
    jsr Subroutine
    return
Subroutine:
    astore_0
    ret 0
.end method
