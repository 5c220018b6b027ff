; A method with package access that overrides a default method does not shield it from another package.
;
; Tests: JVMS §5.4.5
; Expected: exit 0
;   | Target.m
; Departure: exit 0
;   | Between.m
; Origin: the specification
; Remark: select-narrowed-access

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new q/Target
    dup
    invokespecial q/Target/<init>()V
    invokevirtual Base/m()V
    return
.end method

.interface public Root

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Root.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Base
.implements Root

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class public Between
.super Base

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Between.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public q/Target
.super Between

.method public <init>()V
    aload_0
    invokespecial Between/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
