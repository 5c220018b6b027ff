; invokeinterface may call a private method of an interface in the same nest.
;
; Tests: JVMS §5.4.4, JVMS §6.5.invokeinterface
; Expected: exit 0
;   | Face.m
; Origin: the specification

.bytecode 55.0
.class public Main
.implements Face
.nestmember Face

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokeinterface Face/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.interface public Face
.nesthost Main

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
