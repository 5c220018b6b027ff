; A class must have access to its superclass.
;
; Tests: JVMS §5.3.5, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class p/Hidden

.class Subject
.super p/Hidden
