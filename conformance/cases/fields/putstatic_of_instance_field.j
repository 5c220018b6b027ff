; putstatic fails if the field turns out not to be static.
;
; Tests: JVMS §6.5.putstatic, JLS §13.4.10
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Holder/x I
    return
.end method

.class Holder
.field x I
