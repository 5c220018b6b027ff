; A method starts at offset 0 of its own code, and that offset is an ordinary target: jumping there does not call the
; method again.
;
; Tests: JVMS §6.5.goto, JVMS §2.5.1, JVMS §4.7.3
; Expected: exit 0
;   | 3
;   | 2
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/countDown(I)V
    return
.end method

.method static countDown(I)V
Start:
    iload_0
    invokestatic Main/print(I)V
    iinc 0 -1
    iload_0
    ifgt Start
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
