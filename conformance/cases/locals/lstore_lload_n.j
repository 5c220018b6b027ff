; The short forms of lstore and lload reach locals 0 to 3. A long takes two, so the even and the odd ones take turns.
;
; Tests: JVMS §6.5.lstore_n, JVMS §6.5.lload_n, JVMS §2.6.1
; Expected: exit 0
;   | 7
;   | 9223372036854775807
;   | -1
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 7L
    lstore_0
    ldc2_w 9223372036854775807L
    lstore_2

    lload_0
    invokestatic Main/print(J)V  ; 7
    lload_2
    invokestatic Main/print(J)V  ; 9223372036854775807

    ldc2_w -1L
    lstore_1
    ldc2_w -9223372036854775808L
    lstore_3

    lload_1
    invokestatic Main/print(J)V  ; -1
    lload_3
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
