; A Class entry must point at a Utf8 entry.
;
; Tests: JVMS §4.4.1, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const raw { 7 int 5 }

.method public static run()V
    return
.end method
