; At a new instruction, the stack may not hold an uninitialized object from that same instruction. HotSpot does not
; check this.
;
; Tests: JVMS §4.10.1.9, JVMS §6.5.new
; Expected: uncaught java.lang.VerifyError
; Departure: exit 0
;   | accepted
; Origin: the specification
; Remark: verify-new-twice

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
    .limit stack 2
    return
Made:
    .stack stack Uninitialized Made
    new java/lang/Object
    return
.end method
