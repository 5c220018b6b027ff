; Execution may not run past the last instruction, into whatever follows the method.
;
; Tests: JVMS §4.10.1.6, JVMS §4.9.2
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
    iconst_1
    pop
.end method
