; No method may be called on an object before its constructor.
;
; Tests: JVMS §4.10.2.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    .limit stack 3
    new java/lang/Object
    invokevirtual java/lang/Object/hashCode()I
    return
.end method
