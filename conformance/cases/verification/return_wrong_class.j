; A result must be assignable to the return type.
;
; Tests: JVMS §4.10.1.9, JVMS §4.10.1.2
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
    return
.end method

.method static m(Ljava/lang/Object;)Ljava/lang/String;
    aload_0
    areturn
.end method
