; An inaccessible handler class does no harm while nothing is thrown.
;
; Tests: JVMS §2.10, JVMS §5.4
; Expected: exit 0
;   | finished
; Origin: the specification
; Remark: exception-catch-type-inaccessible

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "finished"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Catch:
    return
    .catch p/Hidden from Try to Catch using Catch
.end method

.class p/Hidden
.super java/lang/RuntimeException
