; checkcast throws if the object is not of the type.
;
; Tests: JVMS §6.5.checkcast, JLS §5.1.6.3
; Expected: uncaught java.lang.ClassCastException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    checkcast java/lang/Integer
    return
.end method
