; getstatic initializes the class that declares the field, not the subclass that it names.
;
; Tests: JVMS §5.5, JVMS §6.5.getstatic, JLS §12.4.1
; Expected: exit 0
;   | Base
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Sub/x I
    return
.end method

.class Base
.field static x I

.method static <clinit>()V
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
