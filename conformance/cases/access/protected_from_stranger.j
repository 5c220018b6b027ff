; A protected member is not accessible to a class that is neither a subclass nor in its package.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Base/m()V
    return
.end method

.class public p/Base

.method protected static m()V
    return
.end method
