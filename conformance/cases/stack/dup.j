; dup copies the top value. The stack is then printed from the top down.
;
; Tests: JVMS §6.5.dup, JVMS §2.6.2
; Expected: exit 0
;   | 1
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    dup                          ; leaves 1 1

    invokestatic Main/print(I)V  ; 1
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
