; Each form of lconst pushes the long in its name.
;
; Tests: JVMS §6.5.lconst_l
; Expected: exit 0
;   | 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_0
    invokestatic Main/print(J)V  ; 0
    lconst_1
    invokestatic Main/print(J)V  ; 1
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
