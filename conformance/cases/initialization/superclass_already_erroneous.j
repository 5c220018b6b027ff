; A class cannot be initialized once its superclass is erroneous.
;
; Tests: JVMS §5.5
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Base
    return
Second:
    new Sub
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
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
