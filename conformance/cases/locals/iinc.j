; iinc adds a signed byte to a local and leaves the stack alone.
;
; Tests: JVMS §6.5.iinc
; Expected: exit 0
;   | 10
;   | 137
;   | 9
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 10
    istore_1
    iload_1
    iinc 1 127
    invokestatic Main/print(I)V  ; 10
    iload_1
    invokestatic Main/print(I)V  ; 137

    iinc 1 -128
    iload_1
    invokestatic Main/print(I)V  ; 9
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
