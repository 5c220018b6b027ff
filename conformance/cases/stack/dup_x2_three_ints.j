; dup_x2 puts a copy of the top value beneath the third. The stack is then printed from the top down.
;
; Tests: JVMS §6.5.dup_x2, JVMS §2.6.2
; Expected: exit 0
;   | 3
;   | 2
;   | 1
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_2
    iconst_3
    dup_x2                       ; leaves 3 1 2 3

    invokestatic Main/print(I)V  ; 3
    invokestatic Main/print(I)V  ; 2
    invokestatic Main/print(I)V  ; 1
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
