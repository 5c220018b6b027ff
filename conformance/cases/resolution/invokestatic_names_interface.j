; A Methodref may not name an interface, even for a static method that is there.
;
; Tests: JVMS §5.4.3.3, JVMS §6.5.invokestatic
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Face/m()V
    return
.end method

.interface public Face

.method public static m()V
    return
.end method
