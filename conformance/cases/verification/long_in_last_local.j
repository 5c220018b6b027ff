; Both halves of a long must fit within max_locals.
;
; Tests: JVMS §4.9.1, JVMS §4.10.1.7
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
    .limit locals 2
    lconst_0
    lstore_1
    return
.end method
