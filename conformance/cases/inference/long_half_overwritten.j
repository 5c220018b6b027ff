; A store to the second half of a long destroys the long.
;
; Tests: JVMS §4.10.2.3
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
    lconst_1
    lstore_0
    iconst_0
    istore_1
    lload_0
    return
.end method
