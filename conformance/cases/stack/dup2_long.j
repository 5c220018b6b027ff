; dup2 copies one value of two slots. The stack is then printed from the top down.
;
; Tests: JVMS §6.5.dup2, JVMS §2.6.2
; Expected: exit 0
;   | 1
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_1
    dup2                         ; leaves 1 1

    invokestatic Main/print(J)V  ; 1
    invokestatic Main/print(J)V  ; 1
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
