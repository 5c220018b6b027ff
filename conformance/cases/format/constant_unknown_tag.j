; Every entry of the constant pool must have a known tag, even if nothing uses it.
;
; Tests: JVMS §4.4, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.const raw { 2 u2 0 }

.method public static run()V
    return
.end method
