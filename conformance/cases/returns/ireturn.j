; ireturn hands an int to the caller, and whatever lies beneath it on the stack is discarded.
;
; Tests: JVMS §6.5.ireturn, JVMS §2.6.4
; Expected: exit 0
;   | 2147483647
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/result()I
    invokestatic Main/print(I)V  ; 2147483647
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static result()I
    iconst_5
    ldc 2147483647
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
