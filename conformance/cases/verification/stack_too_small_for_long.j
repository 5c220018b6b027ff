; A long counts twice against max_stack.
;
; Tests: JVMS §4.10.1.4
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
    .limit stack 1
    lconst_0
    return
.end method
