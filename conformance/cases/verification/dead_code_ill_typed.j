; Type checking covers code that cannot be reached.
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

.class public Subject

.method public static run()V
    .limit stack 1
    return
    .stack empty
    fconst_0
    ineg
    return
.end method
