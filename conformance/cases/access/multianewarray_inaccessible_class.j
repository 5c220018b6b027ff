; multianewarray fails if its element class is not public and is in another package.
;
; Tests: JVMS §6.5.multianewarray, JVMS §5.4.3.1, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_1
    multianewarray [[Lp/Hidden; 2
    return
.end method

.class p/Hidden
