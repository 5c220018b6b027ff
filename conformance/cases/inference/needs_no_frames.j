; Before version 50 the verifier infers the types at the target of a jump.
;
; Tests: JVMS §4.10.2, JVMS §4.10, JVMS §4.10.2.1
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 49.0
.class public Subject

.method public static run()V
    iconst_0
    ifeq Target
    nop
Target:
    return
.end method
