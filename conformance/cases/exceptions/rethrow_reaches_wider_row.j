; A throw from a handler searches the table again, from the handler's own offset.
;
; Tests: JVMS §2.10, JVMS §6.5.athrow
; Expected: exit 0
;   | second
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    aconst_null
    athrow
First:
    athrow
Second:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "second"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch all from Try to First using First
    .catch all from Try to Second using Second
.end method
