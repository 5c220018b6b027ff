; A subroutine works on its caller's operand stack, where the return address is a value like any other.
;
; Tests: JVMS §6.5.jsr, JVMS §6.5.ret, JVMS §6.5.swap
; Expected: exit 0
;   | 6
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    iconst_2
    jsr Multiply
    invokestatic Main/print(I)V
    return
Multiply:
    dup_x2
    pop
    imul
    swap
    astore_1
    ret 1
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
