; multianewarray may not make more dimensions than its type has.
;
; Tests: JVMS §4.9.1, JVMS §6.5.multianewarray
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
    iconst_1
    multianewarray [I 2
    return
.end method
