; Each frame keeps its own operand stack while its callees run.
;
; Tests: JVMS §6.5.invokestatic, JVMS §2.6
; Expected: exit 0
;   | 6
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/factorial(I)I
    invokestatic Main/print(I)V  ; 6
    return
.end method

.method static factorial(I)I
    iload_0
    ifne Recur
    iconst_1
    ireturn
Recur:
    iload_0
    iload_0
    iconst_1
    isub
    invokestatic Main/factorial(I)I
    imul
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
