; A class with an InvokeDynamic entry must have a BootstrapMethods attribute.
;
; Tests: JVMS §4.7.23, JVMS §4.4.10, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const raw { 18 u2 0 nameandtype m ()V }

.method public static run()V
    return
.end method
