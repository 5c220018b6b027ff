; Only the class initializer may set a final static field, even within its class.
;
; Tests: JVMS §6.5.putstatic
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 53.0
.class public Main
.field static final x I

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Main/x I
    return
.end method
