; A value that a handler needs must be in a local before its range begins.
;
; Tests: JVMS §4.10.1.6
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    iconst_3
    istore_0
Try:
    aconst_null
    athrow
Catch:
    .stack locals Integer stack Object java/lang/Throwable
    iload_0
    return
    .catch all from Try to Catch using Catch
.end method
