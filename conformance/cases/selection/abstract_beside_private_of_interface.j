; Neither a static method of a superclass nor a private one of an interface is a body for an abstract method.
;
; Tests: JVMS §5.4.6
; Expected: uncaught java.lang.AbstractMethodError
; Departure: uncaught java.lang.StackOverflowError
; Origin: the specification
; Remark: select-private-interface-method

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

.interface public Other

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Other.m"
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

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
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
