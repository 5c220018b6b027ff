; Before version 51, <clinit> is the initializer even if it is not marked static.
;
; Tests: JVMS §2.9.2, JVMS §4.6
; Expected: exit 0
;   | Subject
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.bytecode 50.0
.class Subject

.method <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
