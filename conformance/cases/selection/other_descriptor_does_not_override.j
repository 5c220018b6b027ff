; A method with a narrower return type overrides nothing. Compilers add a bridge method for that.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | base
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    invokevirtual Base/m()Ljava/lang/Object;
    checkcast java/lang/String
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method m()Ljava/lang/Object;
    ldc "base"
    areturn
.end method

.class Sub
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method m()Ljava/lang/String;
    ldc "sub"
    areturn
.end method
