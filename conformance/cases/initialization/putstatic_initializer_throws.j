; putstatic fails if the initializer that it starts throws an exception.
;
; Tests: JVMS §5.5, JVMS §6.5.putstatic, JLS §12.4.2
; Expected: uncaught java.lang.ExceptionInInitializerError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Subject/x I
    return
.end method

.class Subject
.field static x I

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
