; The compiler chose the overload. A more specific one that is added later is not called until the caller is compiled
; again.
;
; Tests: JLS §13.4.23, JVMS §5.4.3.3
; Expected: exit 0
;   | object
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    invokestatic Library/m(Ljava/lang/Object;)V
    return
.end method

.class Library

.method static m(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "object"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static m(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "string"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
