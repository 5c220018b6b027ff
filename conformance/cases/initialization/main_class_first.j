; The initial class is initialized before main runs, and its superclass before it.
;
; Tests: JVMS §5.5, JVMS §5.2, JLS §12.1.3
; Expected: exit 0
;   | Base
;   | Main
;   | main
; Origin: the specification

.bytecode 52.0
.class public Main
.super Base

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "main"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
