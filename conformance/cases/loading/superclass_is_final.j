; A final class has no subclasses. Before Java SE 16 this was a VerifyError.
;
; Tests: JVMS §5.3.5, JLS §13.4.2.3
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Edition 15: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class final Base

.class Subject
.super Base
