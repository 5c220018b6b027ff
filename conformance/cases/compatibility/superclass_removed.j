; If a class no longer extends another, code that relied on it fails verification.
;
; Tests: JLS §13.4.4, JVMS §4.10.1.2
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
    new Former
    dup
    invokespecial Former/<init>()V
    invokestatic Subject/take(LBase;)V
    return
.end method

.method static take(LBase;)V
    return
.end method

.class Base

.class Former

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
