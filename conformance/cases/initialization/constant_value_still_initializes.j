; getstatic of a constant field initializes its class. Java programs do not show this only because compilers inline
; the value.
;
; Tests: JVMS §5.5, JVMS §6.5.getstatic
; Expected: exit 0
;   | Subject
;   | 42
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Subject/K I
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Subject
.field static final K I = 42

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
