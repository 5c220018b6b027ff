; An int[] is no long[], so it cannot go into a long[][].
;
; Tests: JVMS §6.5.aastore, JLS §10.5
; Expected: uncaught java.lang.ArrayStoreException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    anewarray [J
    iconst_0
    iconst_0
    newarray int
    aastore
    return
.end method
