; dastore throws for a null array, before it looks at the index.
;
; Tests: JVMS §6.5.dastore, JLS §15.10.4
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    iconst_m1
    ldc2_w double 1.5
    dastore
    return
.end method
