; A constructor may not read a field before the super call.
;
; Tests: JVMS §4.10.1.9
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.field x I

.method public static run()V
    return
.end method

.method <init>()V
    aload_0
    getfield Subject/x I
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
