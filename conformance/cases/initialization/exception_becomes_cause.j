; The exception of an initializer is the cause of the ExceptionInInitializerError.
;
; Tests: JVMS §5.5, JLS §12.4.2
; Expected: exit 0
;   | java.lang.ArithmeticException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    new Subject
    return
Catch:
    invokevirtual java/lang/Throwable/getCause()Ljava/lang/Throwable;
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
    .catch java/lang/ExceptionInInitializerError from Try to Catch using Catch
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Subject

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
