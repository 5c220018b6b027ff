; fsub takes the top value from the one beneath it, and underflows gradually.
;
; Tests: JVMS §6.5.fsub, JVMS §2.8, JLS §15.18.2
; Expected: exit 0
;   | -1086324736
;   | 8388607
;   | 1065353216
;   | -8388608
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    ldc float 2.25
    fsub
    invokestatic Main/print(F)V  ; -0.75

    ldc float 0x1p-126
    ldc float 0x1p-149
    fsub
    invokestatic Main/print(F)V  ; 0x1.fffffcp-127

    ldc float 1.0
    ldc float 0x1p-25
    fsub
    invokestatic Main/print(F)V  ; 1.0

    ldc float -0x1.fffffep127
    ldc float 0x1.fffffep127
    fsub
    invokestatic Main/print(F)V  ; -Infinity
    return
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
