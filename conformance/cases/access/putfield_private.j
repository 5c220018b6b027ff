; putfield may not use a private field of another class. Linking comes first, so the null object goes unnoticed.
;
; Tests: JVMS §6.5.putfield, JVMS §5.4.4, JLS §13.4.7
; Expected: uncaught java.lang.IllegalAccessError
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
.field private x I
