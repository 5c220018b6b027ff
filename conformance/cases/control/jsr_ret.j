; jsr pushes the address after itself, astore keeps it, and ret goes back there. Each call returns to its own caller.
;
; Tests: JVMS §6.5.jsr, JVMS §6.5.ret, JVMS §6.5.astore_n, JVMS §2.3.3
; Expected: exit 0
;   | 1
;   | 2
;   | 1
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    jsr Subroutine
    iconst_2
    invokestatic Main/print(I)V
    jsr Subroutine
    return
Subroutine:
    astore_1
    iconst_1
    invokestatic Main/print(I)V
    ret 1
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
