; An array of references is not assignable to just any interface.
;
; Tests: JVMS §4.10.2.2, JVMS §4.9.2
; Expected: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: infer-looser-than-checking

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    return
.end method

.method static m([Ljava/lang/String;)Ljava/lang/Runnable;
    aload_0
    areturn
.end method
