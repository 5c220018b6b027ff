; A local that a subroutine does not touch has, after each return, the type that it had at that call.
;
; Tests: JVMS §4.10.2.5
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
    jsr Subroutine
    iload_0
    pop
    fconst_0
    fstore_0
    jsr Subroutine
    fload_0
    return
Subroutine:
    astore_1
    ret 1
.end method
