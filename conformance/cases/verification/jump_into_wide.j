; The opcode that wide modifies is an operand and no instruction, so a jump may not land on it.
;
; Tests: JVMS §4.9.1, JVMS §6.5.wide
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 49.0
.class public Subject

.method public static run()V
    iconst_0
    istore_0
    goto $+4  ; to the iload after the wide
    wide iload 0
    return
.end method
