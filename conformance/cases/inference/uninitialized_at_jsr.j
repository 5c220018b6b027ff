; No object may be uninitialized at a jsr. HotSpot allows one that is not used afterwards.
;
; Tests: JVMS §4.9.2, JVMS §4.10.2.4
; Expected: uncaught java.lang.VerifyError
; Adopted: exit 0
;   | accepted
; Origin: the specification
; Remark: infer-uninitialized-objects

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
    new java/lang/Object
    astore_0
    jsr Subroutine
    return
Subroutine:
    astore_1
    ret 1
.end method
