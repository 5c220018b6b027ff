; From major version 56 the minor version is 0 or 65535.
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

.bytecode 56.1
.class public Subject

.method public static run()V
    return
.end method
