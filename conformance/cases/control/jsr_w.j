; jsr_w is five bytes long, and pushes the address after all five.
;
; Tests: JVMS §6.5.jsr_w, JVMS §6.5.ret, JVMS §6.5.astore
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    jsr_w Subroutine
    iconst_2
    invokestatic Main/print(I)V
    return
Subroutine:
    astore 4
    iconst_1
    invokestatic Main/print(I)V
    ret 4
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
