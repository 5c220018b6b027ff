; lstore and lload move a long to and from the local that their operand names. Loading leaves the local as it is.
;
; Tests: JVMS §6.5.lstore, JVMS §6.5.lload, JVMS §2.6.1
; Expected: exit 0
;   | 7
;   | 9223372036854775807
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 7L
    lstore 4
    ldc2_w 9223372036854775807L
    lstore 6

    lload 4
    invokestatic Main/print(J)V  ; 7
    lload 6
    invokestatic Main/print(J)V  ; 9223372036854775807
    lload 4
    invokestatic Main/print(J)V  ; 7
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
