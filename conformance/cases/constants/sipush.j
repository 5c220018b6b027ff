; sipush joins two bytes, high one first, and extends the sign of the high one only.
;
; Tests: JVMS §6.5.sipush
; Expected: exit 0
;   | 1000
;   | 255
;   | 32767
;   | -32768
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    sipush 1000
    invokestatic Main/print(I)V  ; 1000
    sipush 255
    invokestatic Main/print(I)V  ; 255
    sipush 32767
    invokestatic Main/print(I)V  ; 32767
    sipush -32768
    invokestatic Main/print(I)V  ; -32768
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
