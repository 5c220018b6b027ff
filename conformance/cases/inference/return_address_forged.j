; ret needs a return address, not an int.
;
; Tests: JVMS §4.9.2, JVMS §4.10.2.5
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
    iconst_0
    istore_0
    ret 0
.end method
