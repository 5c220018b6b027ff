; The flags of <clinit> other than static are ignored, even ones that clash.
;
; Tests: JVMS §2.9.2, JVMS §4.6
; Expected: exit 0
;   | Subject
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Subject
    return
.end method

.class Subject

.method public private final static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Subject"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
