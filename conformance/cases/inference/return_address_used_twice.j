; A return address can be returned to only once.
;
; Tests: JVMS §4.9.2, JVMS §4.10.2.5
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    .limit stack 3
    jsr Subroutine
    ret 0
Subroutine:
    astore_0
    ret 0
.end method
