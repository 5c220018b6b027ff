; Two paths may not bring different primitive types to one place on the stack.
;
; Tests: JVMS §4.10.2.2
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
    iconst_0
    ifne Other
    iconst_0
    goto Join
Other:
    fconst_0
Join:
    pop
    return
.end method
