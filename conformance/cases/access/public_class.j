; A public member of a public class is accessible from another package.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | p/Open.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Open/m()V
    return
.end method

.class public p/Open

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "p/Open.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
