; A class may name its own private method through a subclass.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | Main.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Sub/m()V
    return
.end method

.method private static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Sub
.super Main
