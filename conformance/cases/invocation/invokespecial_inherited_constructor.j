; Resolution finds the constructor of the superclass, but invokespecial refuses it: constructors are not inherited.
;
; Tests: JVMS §6.5.invokespecial, JVMS §2.9.1, JLS §13.4.12
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    invokespecial Sub/<init>()V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Base
