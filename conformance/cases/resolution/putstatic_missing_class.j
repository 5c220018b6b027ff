; putstatic fails if the class that it names cannot be loaded.
;
; Tests: JVMS §6.5.putstatic, JVMS §5.4.3.2
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Missing/x I
    return
.end method
