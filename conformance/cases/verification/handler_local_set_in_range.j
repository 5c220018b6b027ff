; A handler cannot rely on a local that is first set within its range.
;
; Tests: JVMS §4.10.1.6
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
Try:
    iconst_3
    istore_0
End:
    return
Catch:
    .stack locals Integer stack Object java/lang/Throwable
    return
    .catch all from Try to End using Catch
.end method
