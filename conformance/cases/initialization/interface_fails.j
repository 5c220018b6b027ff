; If the initializer of a superinterface throws, the class is erroneous too, and its own initializer never runs.
;
; Tests: JVMS §5.5
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Subject
    return
Second:
    new Subject
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.interface public Face

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method

.method public m()V
    return
.end method

.class Subject
.implements Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
