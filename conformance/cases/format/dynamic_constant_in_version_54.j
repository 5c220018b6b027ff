; A Dynamic entry needs version 55.
;
; Tests: JVMS §4.4, JVMS §4.4.10, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 54.0
.class public Subject
.bootstrap make invokestatic Subject/run()V
.const dynamic make x I

.method public static run()V
    return
.end method
