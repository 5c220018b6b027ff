; A method may throw a checked exception that it does not declare. Only compilers read throws clauses.
;
; Tests: JLS §13.4.21, JVMS §4.7.5, JVMS §6.5.athrow
; Expected: uncaught java.io.IOException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Library/m()V
    return
.end method

.class Library

.method static m()V
    new java/io/IOException
    dup
    invokespecial java/io/IOException/<init>()V
    athrow
.end method
