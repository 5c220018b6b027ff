; The call of a constructor runs the one that it names, even if that class is an ancestor of the current class.
;
; Tests: JVMS §6.5.invokespecial
; Expected: exit 0
;   | Grand.<init>
; Origin: the specification

.bytecode 52.0
.class public Main
.super Parent

.method public static main([Ljava/lang/String;)V
    new Grand
    dup
    invokespecial Grand/<init>()V
    return
.end method

.class Grand

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Grand.<init>"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Parent
.super Grand

.method <init>()V
    aload_0
    invokespecial Grand/<init>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Parent.<init>"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
