; Each call has locals of its own, so changing a parameter does not reach the caller.
;
; Tests: JVMS §6.5.invokestatic, JVMS §2.6.1
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    istore_1
    iload_1
    invokestatic Main/change(I)V
    iload_1
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method static change(I)V
    iinc 0 1
    iconst_5
    istore_1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
