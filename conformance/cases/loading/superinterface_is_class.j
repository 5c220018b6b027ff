; A superinterface may not be a class.
;
; Tests: JVMS §5.3.5
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Subject
.implements java/lang/Thread
