; dup2 copies two values of one slot each, in order. The stack is then printed from the top down.
;
; Tests: JVMS §6.5.dup2, JVMS §2.6.2
; Expected: exit 0
;   | 2
;   | 1
;   | 2
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    iconst_2
    dup2                         ; leaves 1 2 1 2

    invokestatic Main/print(I)V  ; 2
    invokestatic Main/print(I)V  ; 1
    invokestatic Main/print(I)V  ; 2
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
