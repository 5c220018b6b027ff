; The keys of a lookupswitch must increase.
;
; Tests: JVMS §4.9.1, JVMS §6.5.lookupswitch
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
    iconst_0
    lookupswitch unsorted
        2 : End
        1 : End
        default : End
End:
    .stack empty
    return
.end method
