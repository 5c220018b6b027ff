; invokestatic fails if the initializer that it starts throws an exception.
;
; Tests: JVMS §5.5, JVMS §6.5.invokestatic, JLS §12.4.2
; Expected: uncaught java.lang.ExceptionInInitializerError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/m()V
    return
.end method

.class Subject

.method static m()V
    return
.end method

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
