; Linking a class links its superclass.
;
; Tests: JVMS §5.4, JVMS §4.10.1
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.super Base

.method public static run()V
    return
.end method

.class Base

.method static unused()V
    .limit stack 1
    pop
    return
.end method
