; A handle for a method of a class that does not verify gives that class's error, at the latest when it is invoked.
;
; Tests: JVMS §5.4.3.5, JVMS §5.4.1
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Bad/fine()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()V
    return
.end method

.class public Bad

.method public static fine()V
    return
.end method

.method public static broken()I
    .limit stack 1
    aconst_null
    ireturn
.end method
