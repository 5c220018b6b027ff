; A method of an interface may not be synchronized.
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

.interface public Subject

.method public static run()V
    return
.end method

.method public synchronized m()V
    return
.end method
