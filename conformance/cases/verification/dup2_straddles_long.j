; dup2 may not take an int and half of a long.
;
; Tests: JVMS §4.10.1.9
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
    lconst_0
    iconst_0
    dup2
    return
.end method
