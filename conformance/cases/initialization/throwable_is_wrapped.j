; Whatever is not an Error is wrapped, even a plain Throwable.
;
; Tests: JVMS §5.5
; Expected: uncaught java.lang.ExceptionInInitializerError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.class Subject

.method static <clinit>()V
    new java/lang/Throwable
    dup
    invokespecial java/lang/Throwable/<init>()V
    athrow
.end method
