; goto_w reaches past the 32767 bytes that goto can, in both directions.
;
; Tests: JVMS §6.5.goto_w
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    goto_w Far
Near:
    iconst_2
    invokestatic Main/print(I)V
    return
    .bytes fill 33000 0  ; nops that never run
Far:
    iconst_1
    invokestatic Main/print(I)V
    goto_w Near
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
