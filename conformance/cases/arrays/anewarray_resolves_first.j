; anewarray resolves its class before it looks at the count.
;
; Tests: JVMS §6.5.anewarray
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    anewarray Missing
    return
.end method
