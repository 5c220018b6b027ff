; Any class is assignable to an interface, so only the interface is loaded.
;
; Tests: JVMS §4.10.1.2
; Expected: exit 0
;   | accepted
; Origin: the specification
; Remark: verify-needs-missing-class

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

.method static m(LMissing;)Ljava/lang/Runnable;
    aload_0
    areturn
.end method
