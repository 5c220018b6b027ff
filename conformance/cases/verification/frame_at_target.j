; A frame may know less than the code before it: a supertype, or nothing of a local.
;
; Tests: JVMS §4.10.1.4, JVMS §4.7.4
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
    iconst_0
    istore_0
    ldc "text"
    goto Target
Target:
    .stack locals Top stack Object java/lang/Object
    return
.end method
