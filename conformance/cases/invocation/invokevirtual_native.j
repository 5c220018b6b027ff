; invokevirtual fails if there is no code to bind to a native method.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.6
; Expected: uncaught java.lang.UnsatisfiedLinkError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokevirtual Target/unbound()V
    return
.end method

.class Target

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method native unbound()V
.end method
