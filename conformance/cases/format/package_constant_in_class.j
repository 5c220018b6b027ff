; Only a module descriptor may have a Package entry.
;
; Tests: JVMS §4.4.12, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 53.0
.class public Subject
.const package p

.method public static run()V
    return
.end method
