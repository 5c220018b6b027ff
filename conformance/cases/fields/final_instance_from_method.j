; Only a constructor may set a final instance field, even within its class.
;
; Tests: JVMS §6.5.putfield
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 53.0
.class public Main
.field final x I

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    iconst_1
    putfield Main/x I
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
