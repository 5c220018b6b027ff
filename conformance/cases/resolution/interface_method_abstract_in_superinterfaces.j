; Where several superinterfaces declare the method abstract, any of them will do.
;
; Tests: JVMS §5.4.3.4
; Expected: exit 0
;   | Target.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Both/m()V
    return
.end method

.interface public One

.method public abstract m()V
.end method

.interface public Two

.method public abstract m()V
.end method

.interface public Both
.implements One
.implements Two

.class Target
.implements Both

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
