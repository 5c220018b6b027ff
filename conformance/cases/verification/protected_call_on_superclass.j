; A protected method of another package may be called only on instances of the current class.
;
; Tests: JVMS §4.10.1.8
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.super p/Base

.method public static run()V
    new p/Base
    dup
    invokespecial p/Base/<init>()V
    invokevirtual p/Base/m()V
    return
.end method

.class public p/Base
.field protected x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method protected m()V
    return
.end method
