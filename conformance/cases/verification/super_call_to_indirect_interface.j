; An interface that invokespecial names must be a direct superinterface.
;
; Tests: JVMS §4.9.2
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject
.implements Near

.method public static run()V
    aconst_null
    invokespecial interface Far/m()V
    return
.end method

.interface public Far

.method public m()V
    return
.end method

.interface public Near
.implements Far
