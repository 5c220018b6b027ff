; jsr_w reaches past the 32767 bytes that jsr can, and a return address may be that large too.
;
; Tests: JVMS §6.5.jsr_w, JVMS §6.5.ret
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 2
    goto_w Far
Subroutine:
    astore_1
    iconst_1
    invokestatic Main/print(I)V
    ret 1
    .bytes fill 33000 0  ; nops that never run
Far:
    jsr_w Subroutine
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
