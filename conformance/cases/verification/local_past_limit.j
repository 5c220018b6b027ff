; The index of a local must be less than max_locals.
;
; Tests: JVMS §4.9.1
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
    .limit locals 1
    iconst_0
    istore_1
    return
.end method
