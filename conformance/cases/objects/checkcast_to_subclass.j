; An instance of a class is not an instance of its subclass.
;
; Tests: JVMS §6.5.checkcast
; Expected: uncaught java.lang.ClassCastException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    checkcast Main
    return
.end method
