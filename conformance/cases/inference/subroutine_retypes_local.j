; A local that a subroutine sets has its new type after the return.
;
; Tests: JVMS §4.10.2.5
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
    iconst_1
    istore_0
    jsr Subroutine
    iload_0
    return
Subroutine:
    astore_1
    fconst_0
    fstore_0
    ret 1
.end method
