; An entry of a `LocalVariableTypeTable` must name a local variable that the method has.
;
; Tests: JVMS §4.7.14, JVMS §4.8
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    .limit locals 1
    return
    .attribute LocalVariableTypeTable u2 1 u2 0 u2 1 utf8 "absent" utf8 "TT;" u2 1
.end method
