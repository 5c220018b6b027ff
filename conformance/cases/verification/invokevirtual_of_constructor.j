; Only invokespecial may call a constructor.
;
; Tests: JVMS §4.9.1, JVMS §2.9.1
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
    invokevirtual java/lang/Object/<init>()V
    return
.end method
