; The fields of an interface must be static.
;
; Tests: JVMS §4.5, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Subject/run()V
    return
.end method

.interface public Subject
.field public final x I

.method public static run()V
    return
.end method
