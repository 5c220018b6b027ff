; Before version 52 every method of an interface but its initializer is abstract.
;
; Tests: JVMS §4.6, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Subject/run()V
    return
.end method

.bytecode 51.0
.interface public Subject

.method public static run()V
    return
.end method
