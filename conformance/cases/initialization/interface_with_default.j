; An interface with a default method is initialized after the superclass and before the class.
;
; Tests: JVMS §5.5
; Expected: exit 0
;   | Base
;   | Face
;   | Subject
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.interface public Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public m()V
    return
.end method

.class Base

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Subject
.super Base
.implements Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
