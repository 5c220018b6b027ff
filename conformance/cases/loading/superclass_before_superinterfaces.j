; The superclass is resolved and checked before any superinterface. HotSpot loads the superinterfaces first.
;
; Tests: JVMS §5.3.5
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Departure: uncaught java.lang.NoClassDefFoundError
; Origin: the specification
; Remark: derive-which-error

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class final Base

.class Subject
.super Base
.implements Missing
