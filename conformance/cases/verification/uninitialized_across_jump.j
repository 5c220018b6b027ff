; An uninitialized object may cross a jump. The frame names it by its new instruction.
;
; Tests: JVMS §4.10.1.4, JVMS §4.7.4
; Expected: exit 0
;   | accepted
; Origin: the specification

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
Made:
    new java/lang/Object
    goto Next
Next:
    .stack stack Uninitialized Made
    invokespecial java/lang/Object/<init>()V
    return
.end method
