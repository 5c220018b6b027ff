; A jump may not land on an operand, although this one would read as a return.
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
    .frames off
    goto $+4
    bipush -79  ; 0xb1, the opcode of return
    return
.end method
