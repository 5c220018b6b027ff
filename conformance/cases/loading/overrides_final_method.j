; A class may not override a final method of any superclass.
;
; Tests: JVMS §5.3.5, JVMS §5.4.5, JLS §13.4.17
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Edition 15: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Top

.method public final m()V
    return
.end method

.class Middle
.super Top

.class Subject
.super Middle

.method public m()V
    return
.end method
