; A class may extend a sealed class and implement a sealed interface that list it.
;
; Tests: JVMS §5.3.5, JVMS §4.7.31
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 61.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.super Base
.implements Face

.method public static run()V
    return
.end method

.class Base
.permits Subject

.interface public Face
.permits Missing
.permits Subject
