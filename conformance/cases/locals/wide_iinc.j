; wide gives iinc a signed 16-bit increment as well as a 16-bit index.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.iinc
; Expected: exit 0
;   | 32767
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    istore_1
    wide iinc 1 32767
    iload_1
    invokestatic Main/print(I)V  ; 32767

    wide iinc 1 -32768
    iload_1
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
