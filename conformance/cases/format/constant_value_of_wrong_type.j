; A ConstantValue must suit the type of its field.
;
; Tests: JVMS §4.7.2, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.field static x I = string "text"

.method public static run()V
    return
.end method
