; A constructor may not set an inherited field before the super call.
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
.super Base

.method public static run()V
    return
.end method

.method <init>()V
    aload_0
    iconst_5
    putfield Base/x I
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.class Base
.field x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
