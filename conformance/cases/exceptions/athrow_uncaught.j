; An exception that no frame catches ends the thread.
;
; Tests: JVMS §6.5.athrow, JVMS §2.10, JLS §11.3
; Expected: uncaught java.lang.IllegalStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new java/lang/IllegalStateException
    dup
    invokespecial java/lang/IllegalStateException/<init>()V
    athrow
.end method
