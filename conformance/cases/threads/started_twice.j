; A thread can be started only once, even after it has ended.
;
; Tests: JLS §17.4.4
; Expected: uncaught java.lang.IllegalThreadStateException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new java/lang/Thread
    dup
    invokespecial java/lang/Thread/<init>()V
    dup
    dup
    invokevirtual java/lang/Thread/start()V
    invokevirtual java/lang/Thread/join()V
    invokevirtual java/lang/Thread/start()V
    return
.end method
