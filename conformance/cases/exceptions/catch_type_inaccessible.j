; The JVMS does not say what happens when the class of a handler fails to resolve. On HotSpot the error replaces the
; exception, so the later row no longer matches.
;
; Tests: JVMS §2.10, JVMS §5.4.3
; Expected: uncaught java.lang.IllegalAccessError
; Permitted: exit 0
;   | caught
; Origin: HotSpot 17 and 25
; Remark: exception-catch-type-inaccessible

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    aconst_null
    athrow
Catch:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "caught"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch p/Hidden from Try to Catch using Catch
    .catch java/lang/NullPointerException from Try to Catch using Catch
.end method

.class p/Hidden
.super java/lang/RuntimeException
