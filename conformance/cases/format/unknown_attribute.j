; An attribute of an unknown name is skipped.
;
; Tests: JVMS §4.7.1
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
.attribute Whatever 1 2 3

.method public static run()V
    return
.end method
