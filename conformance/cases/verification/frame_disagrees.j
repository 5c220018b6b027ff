; The types at a jump must be assignable to the frame of its target.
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
    iconst_2
    goto Target
Target:
    .stack stack Float
    return
.end method
