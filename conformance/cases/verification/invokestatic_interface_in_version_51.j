; invokestatic may name an interface method only from version 52.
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

.bytecode 51.0
.class public Subject

.method public static run()V
    invokestatic interface Face/m()V
    return
.end method

.bytecode 52.0
.interface public Face

.method public static m()V
    return
.end method
