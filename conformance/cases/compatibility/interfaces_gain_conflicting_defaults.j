; A class that inherits two conflicting defaults would not compile, yet it works until that method is called.
;
; Tests: JLS §13.5.7, JVMS §5.4.6
; Expected: exit 0
;   | Old.run
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Old
    dup
    invokespecial Old/<init>()V
    invokevirtual Old/run()V
    return
.end method

.interface public One

.method public added()V
    return
.end method

.interface public Two

.method public added()V
    return
.end method

.class Old
.implements One
.implements Two

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Old.run"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
