; swap may not split a long.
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
    iconst_0
    lconst_0
    swap
    return
.end method
