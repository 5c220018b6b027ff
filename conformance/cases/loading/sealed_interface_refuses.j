; A class may not implement a sealed interface that does not list it.
;
; Tests: JVMS §5.3.5, JVMS §4.7.31, JLS §13.5.2
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 61.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.interface public Face
.permits Another

.class Subject
.implements Face
