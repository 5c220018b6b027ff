; aastore checks the value against the array's own component type. The verifier does not: it lets any reference into
; any array of references.
;
; Tests: JVMS §6.5.aastore, JLS §10.5
; Expected: uncaught java.lang.ArrayStoreException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    anewarray java/lang/String
    iconst_0
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    aastore
    return
.end method
