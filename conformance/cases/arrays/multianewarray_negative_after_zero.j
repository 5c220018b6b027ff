; Every count is checked, even one that an earlier zero leaves unused.
;
; Tests: JVMS §6.5.multianewarray, JLS §15.10.2
; Expected: uncaught java.lang.NegativeArraySizeException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    iconst_0
    iconst_m1
    multianewarray [[[Ljava/lang/Object; 3
    return
.end method
