; The class that declares a public member need not be accessible, if the class that the reference names is.
;
; Tests: JVMS §5.4.4, JVMS §5.4.3.3
; Expected: exit 0
;   | p/Hidden.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Open/m()V
    return
.end method

.class p/Hidden

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Hidden.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public p/Open
.super p/Hidden
