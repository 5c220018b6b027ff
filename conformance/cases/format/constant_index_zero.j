; The pool has no entry 0 to point at.
;
; Tests: JVMS §4.4.3, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const raw { 8 u2 0 }

.method public static run()V
    return
.end method
