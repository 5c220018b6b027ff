; Values stay on the operand stack across a jump. Only the tested value is popped.
;
; Tests: JVMS §6.5.goto, JVMS §6.5.if_cond, JVMS §2.6.2
; Expected: exit 0
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    iconst_0
    ifeq Target
    pop
    bipush 8
Target:
    invokestatic Main/print(I)V  ; 7
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
