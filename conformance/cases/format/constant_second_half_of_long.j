; The index after a Long entry is unusable.
;
; Tests: JVMS §4.4.5, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const 5L
.const raw { 8 u2 2 }  ; a String at index 2

.method public static run()V
    return
.end method
