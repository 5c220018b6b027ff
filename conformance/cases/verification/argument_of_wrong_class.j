; An argument must be assignable to its parameter.
;
; Tests: JVMS §4.10.1.9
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
    ldc "text"
    invokestatic Subject/take(Ljava/lang/Number;)V
    return
.end method

.method static take(Ljava/lang/Number;)V
    return
.end method
