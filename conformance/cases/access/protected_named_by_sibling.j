; A subclass may not name a protected instance method through a class that is neither above nor below it.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    new Sibling
    dup
    invokespecial Sibling/<init>()V
    invokevirtual Sibling/m()V
    return
.end method

.class public p/Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method protected m()V
    return
.end method

.class Sibling
.super p/Base

.method public <init>()V
    aload_0
    invokespecial p/Base/<init>()V
    return
.end method
