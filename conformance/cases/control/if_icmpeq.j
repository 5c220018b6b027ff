; if_icmpeq jumps when the lower int is equal to the top one.
;
; Tests: JVMS §6.5.if_icmp_cond, JLS §15.21.1
; Expected: exit 0
;   | true
;   | false
;   | false
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    iconst_2
    invokestatic Main/jumps(II)Z
    invokestatic Main/print(Z)V  ; true

    iconst_1
    iconst_2
    invokestatic Main/jumps(II)Z
    invokestatic Main/print(Z)V  ; false

    iconst_2
    iconst_1
    invokestatic Main/jumps(II)Z
    invokestatic Main/print(Z)V  ; false

    ldc -2147483648
    ldc 2147483647
    invokestatic Main/jumps(II)Z
    invokestatic Main/print(Z)V  ; false
    return
.end method

.method static jumps(II)Z
    iload_0
    iload_1
    if_icmpeq Taken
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
