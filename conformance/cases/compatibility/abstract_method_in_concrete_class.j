; A class that is not abstract may declare an abstract method, and may be instantiated.
;
; Tests: JLS §13.4.16, JVMS §4.6, JVMS §6.5.new
; Expected: exit 0
;   | Subject.run
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    dup
    invokespecial Subject/<init>()V
    invokevirtual Subject/run()V
    return
.end method

.class Subject

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method abstract unfinished()V
.end method

.method run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject.run"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
