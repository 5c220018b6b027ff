; The range of a handler includes the instruction at its start.
;
; Tests: JVMS §2.10, JVMS §4.7.3
; Expected: exit 0
;   | caught
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_0
Try:
    idiv
End:
    return
Catch:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "caught"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch all from Try to End using Catch
.end method
