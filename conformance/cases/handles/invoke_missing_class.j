; The descriptor of a signature polymorphic call is resolved as a method type, so its classes must load.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.3.3
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    aconst_null
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(LMissing;)V
    return
.end method
