; Before version 51, a void method called <clinit> is the initializer even if it has parameters. HotSpot never runs it.
;
; Tests: JVMS §2.9.2, JVMS §5.5
; Expected: exit 0
;   | initializing
; Departure: exit 0
; Origin: the specification
; Remark: init-with-parameters

.bytecode 50.0
.class public Main

.method static <clinit>(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "initializing"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    return
.end method
