; A store to the second half of a long destroys the long.
;
; Tests: JVMS §4.10.1.7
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
    lconst_1
    lstore_0
    iconst_0
    istore_1
    lload_0
    return
.end method
