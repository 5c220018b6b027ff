; lreturn hands a long to the caller, and whatever lies beneath it on the stack is discarded.
;
; Tests: JVMS §6.5.lreturn, JVMS §2.6.4
; Expected: exit 0
;   | 9223372036854775807
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/result()J
    invokestatic Main/print(J)V  ; 9223372036854775807
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static result()J
    iconst_5
    ldc2_w 9223372036854775807L
    lreturn
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
