; goto_w jumps forward or back by a four-byte offset, however near the target is.
;
; Tests: JVMS §6.5.goto_w
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    goto_w First
Second:
    iconst_2
    invokestatic Main/print(I)V
    return
First:
    iconst_1
    invokestatic Main/print(I)V
    goto_w Second
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
