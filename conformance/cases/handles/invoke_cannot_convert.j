; invoke fails if no conversion fits, as here where an argument is lacking.
;
; Tests: JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.invoke.WrongMethodTypeException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/m(J)V
    invokevirtual java/lang/invoke/MethodHandle/invoke()V
    return
.end method

.method static m(J)V
    return
.end method
