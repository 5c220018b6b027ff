; The last instruction must end where the code does.
;
; Tests: JVMS §4.9.1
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
    .stack empty
    .bytes 17 0  ; sipush with one byte of its two
.end method
