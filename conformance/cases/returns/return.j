; return discards the callee's operand stack and leaves the caller's as it was.
;
; Tests: JVMS §6.5.return, JVMS §2.6.4
; Expected: exit 0
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/nothing()V
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static nothing()V
    iconst_5
    lconst_1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
