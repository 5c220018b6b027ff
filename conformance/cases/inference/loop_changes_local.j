; A type that comes round a loop is merged too, and the loop is checked again.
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
    istore_0
Loop:
    iload_0
    ifeq Done
    fconst_0
    fstore_0
    goto Loop
Done:
    return
.end method
