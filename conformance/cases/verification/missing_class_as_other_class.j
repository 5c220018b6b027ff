; To see that one class extends another the verifier must load it, so code that never runs can stop a class from
; linking.
;
; Tests: JVMS §4.10.1.2, JVMS §5.4.1
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification
; Remark: verify-needs-missing-class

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

.method static m(LMissing;)Ljava/lang/Number;
    aload_0
    areturn
.end method
