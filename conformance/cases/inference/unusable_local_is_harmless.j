; Locals that do not merge become unusable, which is no error until one is read.
;
; Tests: JVMS §4.10.2.2
; Expected: exit 0
;   | accepted
; Origin: the specification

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
    iconst_0
    istore_0
    iconst_0
    ifne Join
    fconst_0
    fstore_0
Join:
    return
.end method
