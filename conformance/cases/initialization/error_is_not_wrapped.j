; An Error from an initializer is thrown as it is.
;
; Tests: JVMS §5.5
; Expected: uncaught java.lang.AssertionError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.class Subject

.method static <clinit>()V
    new java/lang/AssertionError
    dup
    invokespecial java/lang/AssertionError/<init>()V
    athrow
.end method
