; aastore checks the index before the class of the value.
;
; Tests: JVMS §6.5.aastore, JLS §15.26.1
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    anewarray java/lang/String
    iconst_0
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    aastore
    return
.end method
