; A protected constructor is not accessible to an unrelated class in another package.
;
; Tests: JVMS §5.4.4, JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new p/Base
    dup
    invokespecial p/Base/<init>()V
    return
.end method

.class public p/Base

.method protected <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
