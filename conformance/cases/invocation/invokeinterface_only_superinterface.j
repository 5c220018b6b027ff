; The receiver must implement the interface that the instruction names, not merely the one that declares the method.
;
; Tests: JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.IncompatibleClassChangeError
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
.implements Far

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
