; invokespecial may not name an unrelated interface. HotSpot 17 lets that pass if the reference is a Methodref.
;
; Tests: JVMS §4.9.2, JVMS §4.10.1.9
; Expected: uncaught java.lang.VerifyError
; Departure: exit 0
;   | accepted
; Origin: the specification
; Remark: verify-invokespecial-class

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    return
.end method

.method unused()V
    aload_0
    invokespecial java/lang/Runnable/run()V
    return
.end method
