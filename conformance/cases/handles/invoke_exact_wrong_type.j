; invokeExact converts nothing, not even an int to a long.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §2.9.3
; Expected: uncaught java.lang.invoke.WrongMethodTypeException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/m(J)V
    iconst_1
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(I)V
    return
.end method

.method static m(J)V
    return
.end method
