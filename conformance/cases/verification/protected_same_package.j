; The protected check does not apply within a package.
;
; Tests: JVMS §4.10.1.8
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.super Base

.method public static run()V
    new Base
    dup
    invokespecial Base/<init>()V
    getfield Base/x I
    return
.end method

.class Base
.field protected x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
