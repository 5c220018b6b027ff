; Interfaces come in the order listed, each after its own superinterfaces. One with no default is skipped, but not
; what lies above it.
;
; Tests: JVMS §5.5, JLS §12.4.2
; Expected: exit 0
;   | Far
;   | Left
;   | Beyond
;   | Subject
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.interface public Far

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Far"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public a()V
    return
.end method

.interface public Left
.implements Far

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Left"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public b()V
    return
.end method

.interface public Beyond

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Beyond"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public c()V
    return
.end method

.interface public Right
.implements Far
.implements Beyond

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Right"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Subject
.implements Left
.implements Right

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
