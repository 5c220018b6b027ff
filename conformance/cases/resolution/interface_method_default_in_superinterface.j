; Interface method lookup finds a default method of a superinterface.
;
; Tests: JVMS §5.4.3.4
; Expected: exit 0
;   | Far.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Near/m()V
    return
.end method

.interface public Far

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Far.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Near
.implements Far

.class Target
.implements Near

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
