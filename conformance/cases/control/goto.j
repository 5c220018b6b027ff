; goto jumps forward or back by a signed offset from its own opcode.
;
; Tests: JVMS §6.5.goto
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    goto First
Second:
    iconst_2
    invokestatic Main/print(I)V
    return
First:
    iconst_1
    invokestatic Main/print(I)V
    goto Second
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
