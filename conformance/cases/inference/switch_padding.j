; The padding bytes of a switch may hold anything, but before version 51 HotSpot demands zeros.
;
; Tests: JVMS §6.5.lookupswitch, JVMS §4.9.1
; Expected: exit 0
;   | accepted
; Adopted: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: verify-switch-padding

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    .limit stack 1
    iconst_0
    .bytes 171 7 7 u4 11 u4 0  ; lookupswitch, padding, default, no pairs
    return
.end method
