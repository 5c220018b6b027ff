; A constructor may not store this before the super call. HotSpot's old verifier lets it, in a field of its own class.
;
; Tests: JVMS §4.9.2, JVMS §4.10.2.4
; Expected: uncaught java.lang.VerifyError
; Departure: exit 0
;   | accepted
; Origin: the specification
; Remark: infer-uninitialized-objects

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
.field self Ljava/lang/Object;

.method public static run()V
    return
.end method

.method <init>()V
    aload_0
    aload_0
    putfield Subject/self Ljava/lang/Object;
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
