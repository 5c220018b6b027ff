; The uninitialized this may be in any local.
;
; Tests: JVMS §4.10.1.4
; Expected: exit 0
;   | accepted
; Origin: the specification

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
    new Subject
    dup
    invokespecial Subject/<init>()V
    return
.end method

.method <init>()V
    aload_0
    astore_1
    aconst_null
    astore_0
    goto Next
Next:
    .stack locals Null UninitializedThis
    aload_1
    invokespecial java/lang/Object/<init>()V
    return
.end method
