; When a class of version 50 fails type checking for a wrong frame, a VM may try type inference.
;
; Tests: JVMS §4.10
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
    iconst_2
    goto Target
Target:
    .stack stack Float
    return
.end method
