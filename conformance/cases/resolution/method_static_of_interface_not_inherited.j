; A class does not inherit the static methods of its interfaces.
;
; Tests: JVMS §5.4.3.3
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Target/m()V
    return
.end method

.interface public Face

.method public static m()V
    return
.end method

.class Target
.implements Face
