; Class names are written with slashes.
;
; Tests: JVMS §4.2.1, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const class 'java.lang.String'

.method public static run()V
    return
.end method
