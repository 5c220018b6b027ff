; A subroutine need not return: its address may simply be popped.
;
; Tests: JVMS §6.5.jsr, JVMS §6.5.pop, JVMS §4.10.2.5
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    jsr Subroutine
    iconst_1
    invokestatic Main/print(I)V
    return
Subroutine:
    pop
    iconst_2
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
