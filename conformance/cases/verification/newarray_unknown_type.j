; The type codes of newarray are 4 to 11.
;
; Tests: JVMS §4.9.1, JVMS §6.5.newarray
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
    newarray 3
    return
.end method
