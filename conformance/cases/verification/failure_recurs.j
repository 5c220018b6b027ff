; A class that failed verification fails in the same way each time, and is never initialized.
;
; Tests: JVMS §5.4.1
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    new Subject
    return
Second:
    invokestatic Subject/bad()V
    return
    .catch java/lang/VerifyError from First to Second using Second
.end method

.class Subject

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static bad()V
    .limit stack 1
    pop
    return
.end method
