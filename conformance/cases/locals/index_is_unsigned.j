; The one-byte index of a local is unsigned, so 255 needs no wide.
;
; Tests: JVMS §6.5.iload, JVMS §6.5.istore, JVMS §6.5.iinc
; Expected: exit 0
;   | 5
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_4
    istore 255
    iinc 255 1
    iload 255
    invokestatic Main/print(I)V  ; 5
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
