; The error from a superclass's initializer passes through unchanged, and leaves the subclass erroneous.
;
; Tests: JVMS §5.5
; Expected: uncaught java.lang.NoClassDefFoundError
;   | java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Sub
    return
Second:
    invokevirtual java/lang/Throwable/getCause()Ljava/lang/Throwable;
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    new Sub
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Base

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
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
