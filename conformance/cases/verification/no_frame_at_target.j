; From version 51 each target of a jump needs a frame.
;
; Tests: JVMS §4.10.1.6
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
    iconst_0
    ifeq Target
    nop
Target:
    return
.end method
