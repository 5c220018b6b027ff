; A method may share the name of a final one that it cannot override: one that is private, static or confined to
; another package.
;
; Tests: JVMS §5.3.5, JVMS §5.4.5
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
.super p/Base

.method public static run()V
    return
.end method

.method public a()V
    return
.end method

.method public b()V
    return
.end method

.method public c()V
    return
.end method

.class public p/Base

.method private final a()V
    return
.end method

.method public static final b()V
    return
.end method

.method final c()V
    return
.end method
