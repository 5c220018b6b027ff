; A superclass is resolved, which checks access, before it is found to be `final`.
;
; Tests: JVMS §5.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Departure: uncaught java.lang.IncompatibleClassChangeError
; Departure: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: derive-which-error

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new q/Target
    return
.end method

.class final Base

.class public q/Target
.super Base
