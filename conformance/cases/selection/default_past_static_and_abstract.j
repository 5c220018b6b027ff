; A static method does not hide a default method, though the superclass inherits only an abstract one.
;
; Tests: JVMS §5.4.6
; Expected: exit 0
;   | Other.m
; Departure: uncaught java.lang.AbstractMethodError
; Origin: the specification
; Remark: select-private-hides-default

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Middle/m()V
    return
.end method

.interface public Root

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Root.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Middle
.implements Root

.method public abstract m()V
.end method

.interface public Other

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Other.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Base
.implements Middle

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class public Target
.super Base
.implements Other

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
