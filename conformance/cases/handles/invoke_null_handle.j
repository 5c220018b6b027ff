; A signature polymorphic call checks its receiver like any other.
;
; Tests: JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.NullPointerException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()V
    return
.end method
