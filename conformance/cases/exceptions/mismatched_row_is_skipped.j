; A row whose class is not a superclass of the exception's is passed over.
;
; Tests: JVMS §2.10
; Expected: exit 0
;   | exception
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    aconst_null
    athrow
First:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "error"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Second:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "exception"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch java/lang/Error from Try to First using First
    .catch java/lang/RuntimeException from Try to First using Second
.end method
