; Any instance method with a body makes an interface take part, even a private one.
;
; Tests: JVMS §5.5
; Expected: exit 0
;   | Face
;   | Subject
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.interface public Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method private m()V
    return
.end method

.class Subject
.implements Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
