; A MethodType entry needs version 51.
;
; Tests: JVMS §4.4, JVMS §4.4.9, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 50.0
.class public Subject
.const methodtype ()V

.method public static run()V
    return
.end method
