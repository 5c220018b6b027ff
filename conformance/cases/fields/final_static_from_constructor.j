; A constructor may not set a final static field.
;
; Tests: JVMS §6.5.putstatic
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 53.0
.class public Main
.field static final x I

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    return
.end method

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    iconst_1
    putstatic Main/x I
    return
.end method
