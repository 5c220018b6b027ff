; putfield fails if lookup finds no such field. Linking comes first, so the null object goes unnoticed.
;
; Tests: JVMS §6.5.putfield, JVMS §5.4.3.2, JLS §13.4.8
; Expected: uncaught java.lang.NoSuchFieldError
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
