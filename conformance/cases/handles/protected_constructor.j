; A subclass in another package cannot have a handle to a protected constructor.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    ldc methodhandle newinvokespecial p/Base/<init>()V
    return
.end method

.class public p/Base

.method protected <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
