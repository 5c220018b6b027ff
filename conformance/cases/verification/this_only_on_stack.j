; A frame records that this is uninitialized only by having it in a local.
;
; Tests: JVMS §4.10.1.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    return
.end method

.method <init>()V
    aload_0
    aconst_null
    astore_0
    goto Next
Next:
    .stack locals Null stack UninitializedThis
    invokespecial java/lang/Object/<init>()V
    return
.end method
