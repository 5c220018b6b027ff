; A constructor call initializes the object of one new instruction, not all of that class.
;
; Tests: JVMS §4.10.2.4
; Expected: uncaught java.lang.VerifyError
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.class public Subject

.method public static run()V
    .limit stack 3
    new java/lang/Object
    new java/lang/Object
    invokespecial java/lang/Object/<init>()V
    invokevirtual java/lang/Object/hashCode()I
    return
.end method
