; putfield throws for a null object.
;
; Tests: JVMS §6.5.putfield
; Expected: uncaught java.lang.NullPointerException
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
.field x I
