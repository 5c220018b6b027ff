; A class needs no host to use its own private members.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | Main.m
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost Missing

.method public static main([Ljava/lang/String;)V
    invokestatic Main/m()V
    return
.end method

.method private static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
