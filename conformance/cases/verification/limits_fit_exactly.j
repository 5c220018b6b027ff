; A long needs two units of max_stack and of max_locals, and no more.
;
; Tests: JVMS §4.7.3, JVMS §4.10.1.4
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

.class public Subject

.method public static run()V
    .limit stack 2
    .limit locals 2
    lconst_1
    lstore_0
    lload_0
    return
.end method
