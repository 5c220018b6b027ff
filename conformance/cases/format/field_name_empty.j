; A name has at least one character.
;
; Tests: JVMS §4.2.2, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.field '' I

.method public static run()V
    return
.end method
