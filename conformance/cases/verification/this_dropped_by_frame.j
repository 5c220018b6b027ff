; A frame cannot make the verifier forget that the super call is still owed.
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
    return
.end method

.method <init>()V
    goto Next
Next:
    .stack empty
    return
.end method
