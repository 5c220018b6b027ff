; A final class may not have a PermittedSubclasses attribute.
;
; Tests: JVMS §4.7.31, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 61.0
.class public final Subject
.permits Other

.method public static run()V
    return
.end method
