; Linking converts no argument: an int does not widen to reach a method that takes a long.
;
; Tests: JVMS §5.4.3.3, JLS §13.4.14
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    invokestatic Target/m(I)V
    return
.end method

.class Target

.method static m(J)V
    return
.end method
