; No other class may set a final static field, whatever the version.
;
; Tests: JVMS §6.5.putstatic, JLS §13.4.9
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Owner/x I
    return
.end method

.class Owner
.field public static final x I
