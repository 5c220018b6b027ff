; A class that needs the preview features of another release is refused.
;
; Tests: JVMS §4.1, JVMS §5.3.5
; Expected: uncaught java.lang.UnsupportedClassVersionError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 60.65535
.class public Subject

.method public static run()V
    return
.end method
