; One subroutine may call another.
;
; Tests: JVMS §6.5.jsr, JVMS §6.5.ret, JVMS §4.10.2.5
; Expected: exit 0
;   | 111
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    istore_1
    jsr Outer
    iinc 1 100
    iload_1
    invokestatic Main/print(I)V
    return
Outer:
    astore_2
    jsr Inner
    iinc 1 10
    ret 2
Inner:
    astore_3
    iinc 1 1
    ret 3
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
