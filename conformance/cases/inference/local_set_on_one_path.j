; A local can be read only if every path sets it.
;
; Tests: JVMS §4.10.2.2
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
    ifne Join
    iconst_0
    istore_0
Join:
    iload_0
    return
.end method
