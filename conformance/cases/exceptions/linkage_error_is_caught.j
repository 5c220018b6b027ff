; A linking error is thrown at the instruction that needs the link, where a handler can catch it.
;
; Tests: JVMS §2.10, JVMS §5.4.3
; Expected: exit 0
;   | caught
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    invokestatic Main/absent()V
    return
Catch:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "caught"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch java/lang/NoSuchMethodError from Try to Catch using Catch
.end method
