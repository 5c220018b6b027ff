; The count of invokeinterface must agree with the descriptor.
;
; Tests: JVMS §4.9.1, JVMS §6.5.invokeinterface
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
    aconst_null
    invokeinterface java/lang/Runnable/run()V 2
    return
.end method
