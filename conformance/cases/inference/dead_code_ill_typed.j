; Type inference follows the flow of control, so it never sees unreachable code.
;
; Tests: JVMS §4.10.2.2
; Expected: exit 0
;   | accepted
; Origin: the specification
; Remark: infer-looser-than-checking

.bytecode 49.0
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
    return
    fconst_0
    ineg
    return
.end method
