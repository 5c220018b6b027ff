; A call that a new overload has made ambiguous would not compile, yet it links to the method that it always named.
;
; Tests: JLS §13.4.23, JVMS §5.4.3.3
; Expected: exit 0
;   | string
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokestatic Library/m(Ljava/lang/String;)V
    return
.end method

.class Library

.method static m(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "string"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static m([I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "array"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
