; A string in a ConstantValue attribute is the same object as an equal literal.
;
; Tests: JVMS §4.7.2, JVMS §5.1
; Expected: exit 0
;   | same
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Other/TEXT Ljava/lang/String;
    ldc "text"
    if_acmpne Differ
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "same"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Differ:
    return
.end method

.class Other
.field static final TEXT Ljava/lang/String; = "text"
