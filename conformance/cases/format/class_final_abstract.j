; A class may not be both final and abstract.
;
; Tests: JVMS §4.1, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public final abstract Subject

.method public static run()V
    return
.end method
