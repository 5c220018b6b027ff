; putfield fails if the field turns out to be static. Linking comes first, so the null object goes unnoticed.
;
; Tests: JVMS §6.5.putfield, JLS §13.4.10
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    iconst_1
    putfield Holder/x I
    return
.end method

.class Holder
.field static x I
