; A field that is named through a class initializes only the interface that declares it.
;
; Tests: JVMS §5.5, JVMS §6.5.getstatic
; Expected: exit 0
;   | Face
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Subject/x I
    return
.end method

.interface public Face
.field public static final x I

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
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
