; getstatic initializes the class when it first executes: not sooner, and not again.
;
; Tests: JVMS §5.5, JVMS §6.5.getstatic, JLS §12.4.1
; Expected: exit 0
;   | before
;   | Subject
;   | after
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "before"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    getstatic Subject/x I
    pop
    getstatic Subject/x I
    pop
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "after"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Subject
.field static x I

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
