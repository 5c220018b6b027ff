; A class is loadable only from version 49.
;
; Tests: JVMS §4.9.1, JVMS §4.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 48.0
.class public Subject

.method public static run()V
    ldc class Subject
    return
.end method
