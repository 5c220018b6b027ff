; No method may be called on an object before its constructor.
;
; Tests: JVMS §4.10.1.9, JVMS §4.9.2
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    new java/lang/Object
    invokevirtual java/lang/Object/hashCode()I
    return
.end method
