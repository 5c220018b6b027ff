; An interface does not have the protected methods of Object.
;
; Tests: JVMS §5.4.3.4
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    invokeinterface java/lang/Cloneable/clone()Ljava/lang/Object;
    return
.end method

.class Target
.implements java/lang/Cloneable

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
