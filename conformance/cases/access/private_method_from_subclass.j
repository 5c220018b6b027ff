; A private method is not accessible to a subclass.
;
; Tests: JVMS §5.4.4, JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super Base

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Base/m()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private m()V
    return
.end method
