; putstatic fails if lookup finds no such field.
;
; Tests: JVMS §6.5.putstatic, JVMS §5.4.3.2, JLS §13.4.8
; Expected: uncaught java.lang.NoSuchFieldError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Holder/x I
    return
.end method

.class Holder
