; Two defaults of which neither is more specific make invokeinterface fail, although it names one of them. HotSpot 17
; throws the wrong error.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §5.4.6
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Departure: uncaught java.lang.AbstractMethodError
; Origin: the specification
; Remark: select-conflict-by-interface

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
