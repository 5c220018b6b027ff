; bipush extends the sign of its byte.
;
; Tests: JVMS §6.5.bipush
; Expected: exit 0
;   | 100
;   | 127
;   | -128
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 100
    invokestatic Main/print(I)V  ; 100
    bipush 127
    invokestatic Main/print(I)V  ; 127
    bipush -128
    invokestatic Main/print(I)V  ; -128
    bipush -1
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
