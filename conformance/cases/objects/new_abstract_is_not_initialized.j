; new refuses an abstract class before it would initialize it.
;
; Tests: JVMS §6.5.new, JVMS §5.5
; Expected: uncaught java.lang.InstantiationError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Shape
    return
.end method

.class abstract Shape

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Shape"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
