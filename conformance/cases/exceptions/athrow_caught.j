; A handler gets the very object that was thrown.
;
; Tests: JVMS §6.5.athrow, JVMS §2.10
; Expected: exit 0
;   | same
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new java/lang/Exception
    dup
    invokespecial java/lang/Exception/<init>()V
    astore_1
Try:
    aload_1
    athrow
Catch:
    aload_1
    if_acmpne Differ
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "same"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Differ:
    return
    .catch java/lang/Exception from Try to Catch using Catch
.end method
