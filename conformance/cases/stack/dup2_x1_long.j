; dup2_x1 puts a copy of a long beneath an int. The stack is then printed from the top down.
;
; Tests: JVMS §6.5.dup2_x1, JVMS §2.6.2
; Expected: exit 0
;   | 2
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    ldc2_w 2L
    dup2_x1                      ; leaves 2 1 2

    invokestatic Main/print(J)V  ; 2
    invokestatic Main/print(I)V  ; 1
    invokestatic Main/print(J)V  ; 2
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
