; The kinds of method handle are 1 to 9.
;
; Tests: JVMS §4.4.8, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const methodhandle 10 method Subject/run()V

.method public static run()V
    return
.end method
