; checkcast checks interfaces, which the verifier does not.
;
; Tests: JVMS §6.5.checkcast
; Expected: uncaught java.lang.ClassCastException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    checkcast java/lang/Runnable
    return
.end method
