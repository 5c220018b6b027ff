; A known attribute must have its proper length.
;
; Tests: JVMS §4.8, JVMS §4.7.10, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.no_source
.attribute SourceFile utf8 "Subject.java" 0

.method public static run()V
    return
.end method
