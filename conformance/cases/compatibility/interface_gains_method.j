; A class that lacks a method which its interface has gained would not compile, yet it works until that method is
; called.
;
; Tests: JLS §13.5.4, JVMS §5.4.6
; Expected: exit 0
;   | Old.run
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Old
    dup
    invokespecial Old/<init>()V
    invokeinterface Face/run()V
    return
.end method

.interface public Face

.method public abstract run()V
.end method

.method public abstract added()V
.end method

.class Old
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Old.run"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
