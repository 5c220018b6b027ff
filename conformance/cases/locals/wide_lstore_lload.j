; wide gives lstore and lload a 16-bit index, so that local 258 is not local 2.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.lstore, JVMS §6.5.lload
; Expected: exit 0
;   | 9223372036854775807
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w 7L
    lstore_2
    ldc2_w 9223372036854775807L
    wide lstore 258

    wide lload 258
    invokestatic Main/print(J)V  ; 9223372036854775807
    wide lload 2
    invokestatic Main/print(J)V  ; 7
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
