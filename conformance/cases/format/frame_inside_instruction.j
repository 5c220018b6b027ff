; A frame must be at the start of an instruction. The JVMS does not say whether format checking or verification finds
; this.
;
; Tests: JVMS §4.7.4, JVMS §4.8
; Expected: uncaught java.lang.VerifyError
; Permitted: uncaught java.lang.ClassFormatError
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
    .frames off
    sipush 0
    return
    .attribute StackMapTable u2 1 1
.end method
