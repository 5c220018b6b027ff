; A private method does not implement an interface.
;
; Tests: JVMS §5.4.6, JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.AbstractMethodError
; Edition 10: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface Root/m()V
    return
.end method

.interface public Root

.method public abstract m()V
.end method

.class Target
.implements Root

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
