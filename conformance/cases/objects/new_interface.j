; new refuses an interface.
;
; Tests: JVMS §6.5.new
; Expected: uncaught java.lang.InstantiationError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new java/lang/Runnable
    return
.end method
