; invokeinterface runs the receiver's own implementation. Its count operand is the slots of the receiver and
; arguments.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §5.4.6
; Expected: exit 0
;   | 2
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Target
    dup
    invokespecial Target/<init>()V
    ldc2_w 2L
    iconst_3
    invokeinterface Face/take(JI)V 4
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.interface public Face

.method public abstract take(JI)V
.end method

.class Target
.implements Face

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public take(JI)V
    lload_1
    invokestatic Main/print(J)V  ; 2
    iload_3
    invokestatic Main/print(I)V  ; 3
    return
.end method
