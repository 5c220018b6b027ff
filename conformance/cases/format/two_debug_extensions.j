; A class has at most one `SourceDebugExtension`.
;
; Tests: JVMS §4.7.11, JVMS §4.8
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.debug "one"
.attribute SourceDebugExtension 0

.method public static run()V
    return
.end method
