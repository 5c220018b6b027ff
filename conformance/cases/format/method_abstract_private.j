; An abstract method may not be private.
;
; Tests: JVMS §4.6, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public abstract Subject

.method public static run()V
    return
.end method

.method abstract private m()V
.end method
