; Two defaults of which neither is more specific make invokevirtual fail.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.6, JLS §13.5.7
; Expected: uncaught java.lang.IncompatibleClassChangeError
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

.interface public Root

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Root.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Rival

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Rival.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Target
.implements Root
.implements Rival

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
