; A class may not extend a sealed class that does not list it.
;
; Tests: JVMS §5.3.5, JVMS §4.7.31, JLS §13.4.2.1
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 61.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Base
.permits Another

.class Subject
.super Base
