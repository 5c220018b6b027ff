; athrow of null throws a NullPointerException in its place.
;
; Tests: JVMS §6.5.athrow, JLS §14.18
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    athrow
.end method
