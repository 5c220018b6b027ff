; An array of an interface type takes only objects whose class implements it.
;
; Tests: JVMS §6.5.aastore, JLS §10.5
; Expected: uncaught java.lang.ArrayStoreException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    anewarray java/lang/Runnable
    iconst_0
    ldc "text"
    aastore
    return
.end method
