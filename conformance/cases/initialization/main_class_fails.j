; If the initializer of the initial class throws, main never runs.
;
; Tests: JVMS §5.5, JVMS §5.2
; Expected: uncaught java.lang.ExceptionInInitializerError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "main"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static <clinit>()V
    iconst_1
    iconst_0
    idiv
    return
.end method
