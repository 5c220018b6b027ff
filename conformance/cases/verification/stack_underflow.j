; An instruction may not pop more than the stack holds.
;
; Tests: JVMS §4.9.2, JVMS §4.10.1.9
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
    .limit stack 1
    pop
    return
.end method
