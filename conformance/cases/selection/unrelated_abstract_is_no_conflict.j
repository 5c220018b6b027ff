; One default among abstract methods is selected, though it comes from an unrelated interface. A compiler would refuse
; this class.
;
; Tests: JVMS §5.4.6, JLS §8.4.8.4
; Expected: exit 0
;   | Other.m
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

.interface public Other

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Other.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Target
.implements Root
.implements Other

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
