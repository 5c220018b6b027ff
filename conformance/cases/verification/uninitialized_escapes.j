; An object may not be stored in a field before its constructor has run.
;
; Tests: JVMS §4.10.1.9, JVMS §4.9.2
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.field static x Ljava/lang/Object;

.method public static run()V
    new java/lang/Object
    putstatic Subject/x Ljava/lang/Object;
    return
.end method
