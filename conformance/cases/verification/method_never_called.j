; One bad method fails the whole class before any of it runs.
;
; Tests: JVMS §4.10.1.5, JVMS §5.4.1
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
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "running"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static unused()V
    .limit stack 1
    pop
    return
.end method
