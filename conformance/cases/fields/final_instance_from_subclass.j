; The constructor of a subclass may not set an inherited final field.
;
; Tests: JVMS §6.5.putfield, JLS §13.4.9
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    dup
    invokespecial Sub/<init>()V
    return
.end method

.class Owner
.field public final x I

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Owner

.method <init>()V
    aload_0
    invokespecial Owner/<init>()V
    aload_0
    iconst_1
    putfield Owner/x I
    return
.end method
