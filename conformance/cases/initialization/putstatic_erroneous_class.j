; After an initializer has failed, putstatic finds the class erroneous, even the very instruction that started it.
;
; Tests: JVMS §5.5, JVMS §6.5.putstatic, JLS §12.4.2
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Again:
    iconst_1
    putstatic Subject/x I
Tried:
    return
Failed:
    pop
    goto Again
    .catch java/lang/ExceptionInInitializerError from Again to Tried using Failed
.end method

.class Subject
.field static x I

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
