; A constructor may set a final field any number of times.
;
; Tests: JVMS §6.5.putfield
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 53.0
.class public Main
.field final x I

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    getfield Main/x I
    invokestatic Main/print(I)V
    return
.end method

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    aload_0
    iconst_1
    putfield Main/x I
    aload_0
    iconst_2
    putfield Main/x I
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
