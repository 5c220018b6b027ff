; An empty file is no class file.
;
; Tests: JVMS §4.8, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.truncate 0

.method public static run()V
    return
.end method
