; invokestatic fails if the method turns out not to be static.
;
; Tests: JVMS §6.5.invokestatic, JLS §13.4.19
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Target/m()V
    return
.end method

.class Target

.method m()V
    return
.end method
