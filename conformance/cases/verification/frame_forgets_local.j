; After a frame, only what the frame says is known.
;
; Tests: JVMS §4.10.1.4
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
    iconst_0
    istore_0
    .stack empty
    iload_0
    return
.end method
