; wide gives ret a 16-bit index.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.ret
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    jsr Subroutine
    iconst_1
    invokestatic Main/print(I)V
    return
Subroutine:
    wide astore 256
    wide ret 256
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
