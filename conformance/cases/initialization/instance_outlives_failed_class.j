; An instance that escaped from a failed initializer still has working instance methods.
;
; Tests: JVMS §5.5, JVMS §6.5.invokevirtual
; Expected: exit 0
;   | Subject.m
; Origin: the specification

.bytecode 52.0
.class public Main
.field static escaped LSubject;

.method public static main([Ljava/lang/String;)V
First:
    new Subject
    return
Second:
    getstatic Main/escaped LSubject;
    invokevirtual Subject/m()V
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.class Subject

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static <clinit>()V
    new Subject
    dup
    invokespecial Subject/<init>()V
    putstatic Main/escaped LSubject;
    aconst_null
    athrow
.end method
