; A constructor may set a field of its own class before the super call.
;
; Tests: JVMS §4.10.1.9, JVMS §6.5.putfield
; Expected: exit 0
;   | 5
; Origin: the specification

.bytecode 52.0
.class public Main
.field x I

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
    iconst_5
    putfield Main/x I
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
