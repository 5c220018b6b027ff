; Ill-typed code of version 50 fails whether or not the VM tries type inference.
;
; Tests: JVMS §4.10
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 50.0
.class public Subject

.method public static run()V
    fconst_0
    ineg
    return
.end method
