; invokevirtual resolves to the abstract method of an interface, and then finds nothing to select.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.6
; Expected: uncaught java.lang.AbstractMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual Target/m()V
    return
.end method

.interface public Face

.method public abstract m()V
.end method

.class Target
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
