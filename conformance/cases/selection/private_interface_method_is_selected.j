; A private method of an interface is selected although the receiver's class has a public one like it.
;
; Tests: JVMS §5.4.6, JVMS §6.5.invokeinterface
; Expected: exit 0
;   | Face.m
; Origin: the specification

.bytecode 55.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Face/call()V
    return
.end method

.interface public Face

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public call()V
    aload_0
    invokeinterface Face/m()V
    return
.end method

.class Target
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
