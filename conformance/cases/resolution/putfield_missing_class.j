; putfield fails if the class that it names cannot be loaded.
;
; Tests: JVMS §6.5.putfield, JVMS §5.4.3.2
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    iconst_1
    putfield Missing/x I
    return
.end method
