; A class of version 49 overrides a method past a static one. With a subclass of it, HotSpot would crash.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | Target.m
; Origin: the specification
; Remark: select-table-crash

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual Base/m()V
    return
.end method

.class public Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Between
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Between.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 49.0
.class public Target
.super Between

.method public <init>()V
    aload_0
    invokespecial Between/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
