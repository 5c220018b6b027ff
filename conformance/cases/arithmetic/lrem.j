; The result of lrem has the sign of the dividend.
;
; Tests: JVMS §6.5.lrem, JLS §15.17.3
; Expected: exit 0
;   | 1
;   | -1
;   | 1
;   | -1
;   | -1
;   | 9223372036854775807
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 7L
    ldc2_w 3L
    lrem
    invokestatic Main/print(J)V  ; 1

    ldc2_w -7L
    ldc2_w 3L
    lrem
    invokestatic Main/print(J)V  ; -1

    ldc2_w 7L
    ldc2_w -3L
    lrem
    invokestatic Main/print(J)V  ; 1

    ldc2_w -7L
    ldc2_w -3L
    lrem
    invokestatic Main/print(J)V  ; -1

    ldc2_w -9223372036854775808L
    ldc2_w 9223372036854775807L
    lrem
    invokestatic Main/print(J)V  ; -1

    ldc2_w 9223372036854775807L
    ldc2_w -9223372036854775808L
    lrem
    invokestatic Main/print(J)V  ; 9223372036854775807
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
