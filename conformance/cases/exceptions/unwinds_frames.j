; An exception discards frames until one has a handler that covers its call.
;
; Tests: JVMS §2.10, JVMS §2.6.5, JVMS §6.5.athrow
; Expected: exit 0
;   | caught
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    invokestatic Main/outer()V
    return
Catch:
    pop
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "caught"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch java/lang/ArithmeticException from Try to Catch using Catch
.end method

.method static outer()V
    invokestatic Main/inner()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "not reached"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static inner()V
    iconst_1
    iconst_0
    idiv
    return
.end method
