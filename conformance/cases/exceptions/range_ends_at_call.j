; A caller is searched at the offset of its call, not at the offset to which the call would return.
;
; Tests: JVMS §2.10, JVMS §2.6.5
; Expected: exit 0
;   | caught
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Try:
    invokestatic Main/fail()V
After:
    return
Right:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "caught"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Wrong:
    return
    .catch all from After to Right using Wrong
    .catch all from Try to After using Right
.end method

.method static fail()V
    aconst_null
    athrow
.end method
