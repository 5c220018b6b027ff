; An exception from the target of a handle reaches the caller unwrapped.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.3.5
; Expected: uncaught java.io.IOException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/m()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()V
    return
.end method

.method static m()V
    new java/io/IOException
    dup
    invokespecial java/io/IOException/<init>()V
    athrow
.end method
