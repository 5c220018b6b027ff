; If the initializer of a superclass uses a subclass, the subclass is fully initialized before the superclass is.
;
; Tests: JVMS §5.5
; Expected: exit 0
;   | Sub
;   | Base
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Base
    return
.end method

.class Base

.method static <clinit>()V
    new Sub
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Base"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Sub
.super Base

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sub"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
