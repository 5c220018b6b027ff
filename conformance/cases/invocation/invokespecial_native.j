; invokespecial fails if there is no code to bind to a native method.
;
; Tests: JVMS §6.5.invokespecial, JVMS §5.6
; Expected: uncaught java.lang.UnsatisfiedLinkError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokespecial Main/unbound()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private native unbound()V
.end method
