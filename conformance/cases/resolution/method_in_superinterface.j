; A reference to a class's method may resolve to a default method that the class inherits.
;
; Tests: JVMS §5.4.3.3
; Expected: exit 0
;   | Face.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual Target/m()V
    return
.end method

.interface public Face

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Target
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
