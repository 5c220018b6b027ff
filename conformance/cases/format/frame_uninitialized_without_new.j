; An uninitialized type must point at a new instruction. The JVMS does not say whether format checking or verification
; finds this.
;
; Tests: JVMS §4.7.4, JVMS §4.8
; Expected: uncaught java.lang.ClassFormatError
; Permitted: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: format-or-verify-error

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
Start:
    return
    .stack stack Uninitialized Start
    return
.end method
