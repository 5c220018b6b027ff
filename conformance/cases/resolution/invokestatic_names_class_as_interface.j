; An InterfaceMethodref may not name a class, even for a static method that is there.
;
; Tests: JVMS §5.4.3.4, JVMS §6.5.invokestatic
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Target/m()V
    return
.end method

.class Target

.method static m()V
    return
.end method
