; An instruction that worked while its class was being initialized must still fail once that initialization has
; failed.
;
; Tests: JVMS §5.5, JVMS §6.5.getstatic
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Subject
    return
Second:
    invokestatic Main/read()V
    return
    .catch java/lang/ExceptionInInitializerError from First to Second using Second
.end method

.method static read()V
    getstatic Subject/x I
    return
.end method

.class Subject
.field static x I

.method static <clinit>()V
    invokestatic Main/read()V
    aconst_null
    athrow
.end method
