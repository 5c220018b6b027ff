; A listed subclass in another package is refused if it is not public.
;
; Tests: JVMS §5.3.5
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 61.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class public p/Base
.permits Subject

.class Subject
.super p/Base
