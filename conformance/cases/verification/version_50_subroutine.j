; Type checking has no rule for jsr, so a subroutine in version 50 passes only if the VM tries type inference.
;
; Tests: JVMS §4.10, JVMS §6.5.jsr
; Expected: exit 0
;   | accepted
; Permitted: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: verify-version50-fallback

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 50.0
.class public Subject

.method public static run()V
    .frames off
    jsr Subroutine
    return
Subroutine:
    astore_0
    ret 0
.end method
