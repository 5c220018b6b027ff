; The protected check applies also when the class that the reference names only inherits the member.
;
; Tests: JVMS §4.9.2, JVMS §4.10.1.8
; Expected: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: verify-protected-inherited

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.super p/Middle

.method public static run()V
    new p/Middle
    dup
    invokespecial p/Middle/<init>()V
    getfield p/Middle/x I
    return
.end method

.class public p/Top
.field protected x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class public p/Middle
.super p/Top

.method public <init>()V
    aload_0
    invokespecial p/Top/<init>()V
    return
.end method
