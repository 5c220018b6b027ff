; A class of version 49 overrides a public method past one with package access in another package.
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
    invokevirtual Root/m()V
    return
.end method

.class public Root

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Root.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Between
.super Root

.method public <init>()V
    aload_0
    invokespecial Root/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Between.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 49.0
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
