; ifgt jumps when the int is greater than zero.
;
; Tests: JVMS §6.5.if_cond
; Expected: exit 0
;   | false
;   | true
;   | false
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    invokestatic Main/jumps(I)Z
    invokestatic Main/print(Z)V  ; false

    iconst_1
    invokestatic Main/jumps(I)Z
    invokestatic Main/print(Z)V  ; true

    iconst_m1
    invokestatic Main/jumps(I)Z
    invokestatic Main/print(Z)V  ; false

    ldc -2147483648
    invokestatic Main/jumps(I)Z
    invokestatic Main/print(Z)V  ; false
    return
.end method

.method static jumps(I)Z
    iload_0
    ifgt Taken
    iconst_0
    ireturn
Taken:
    iconst_1
    ireturn
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
