; invokestatic fails if there is no code to bind to a native method.
;
; Tests: JVMS §6.5.invokestatic, JVMS §5.6, JVMS §2.5.6
; Expected: uncaught java.lang.UnsatisfiedLinkError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/unbound()V
    return
.end method

.method static native unbound()V
.end method
