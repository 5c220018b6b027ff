; Linking a class links its superinterfaces.
;
; Tests: JVMS §5.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.implements Face

.method public static run()V
    return
.end method

.interface public Face

.method public static unused()V
    .limit stack 1
    pop
    return
.end method
