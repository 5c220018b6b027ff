; An erroneous class can still be used in ways that need no initialization.
;
; Tests: JVMS §5.5, JVMS §6.5.anewarray
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Subject
    return
Second:
    iconst_2
    anewarray Subject
    arraylength
    invokestatic Main/print(I)V  ; 2
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Subject

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
