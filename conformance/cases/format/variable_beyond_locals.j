; An entry of a `LocalVariableTable` must name a local variable that the method has.
;
; Tests: JVMS §4.7.13, JVMS §4.8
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
    .var 1 is absent I from Start to End
Start:
    return
End:
.end method
