; The class that a reference names must be accessible, however public the member is.
;
; Tests: JVMS §5.4.4, JVMS §5.4.3.3, JLS §13.4.3
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Hidden/m()V
    return
.end method

.class p/Hidden

.method public static m()V
    return
.end method
