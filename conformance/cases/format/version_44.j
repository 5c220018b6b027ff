; No version is older than 45.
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

.bytecode 44.0
.class public Subject

.method public static run()V
    return
.end method
