; Which NaN an operation gives is not specified: HotSpot on x86 gives 0xffc00000 here. Only the exponent and a
; non-zero fraction can be relied on.
;
; Tests: JVMS §2.3.2, JVMS §2.8, JVMS §6.5.fdiv
; Expected: exit 0
;   | true
; Origin: the specification
; Remark: num-nan-bits

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    fconst_0
    fconst_0
    fdiv
    invokestatic java/lang/Float/isNaN(F)Z
    invokestatic Main/print(Z)V
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
