; However early a VM resolves, it may report a failure only where the program uses the reference.
;
; Tests: JVMS §5.4, JVMS §5.4.3
; Expected: exit 0
;   | finished
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    ifeq Skip
    invokestatic Missing/m()V
    getstatic Main/absent I
    pop
Skip:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "finished"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
