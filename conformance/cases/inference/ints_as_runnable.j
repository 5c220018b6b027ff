; An array of primitives is not assignable to just any interface either, but HotSpot's old verifier lets it pass.
;
; Tests: JVMS §4.10.2.2, JVMS §4.9.2
; Expected: uncaught java.lang.VerifyError
; Adopted: exit 0
;   | accepted
; Origin: the specification
; Remark: infer-looser-than-checking

.bytecode 49.0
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

.method static m([I)Ljava/lang/Runnable;
    aload_0
    areturn
.end method
