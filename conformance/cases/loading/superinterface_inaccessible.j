; A class must have access to its superinterfaces.
;
; Tests: JVMS §5.3.5, JVMS §5.4.4, JLS §13.5.1
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.interface p/Hidden

.class Subject
.implements p/Hidden
