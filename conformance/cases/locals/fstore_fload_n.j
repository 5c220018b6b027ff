; The short forms of fstore and fload reach locals 0 to 3.
;
; Tests: JVMS §6.5.fstore_n, JVMS §6.5.fload_n, JVMS §2.6.1
; Expected: exit 0
;   | 1069547520
;   | -2147483648
;   | 2139095040
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    fstore_0
    ldc float -0.0
    fstore_1
    ldc float Infinity
    fstore_2
    ldc float 0x1p-149
    fstore_3

    fload_0
    invokestatic Main/print(F)V  ; 1.5
    fload_1
    invokestatic Main/print(F)V  ; -0.0
    fload_2
    invokestatic Main/print(F)V  ; Infinity
    fload_3
    invokestatic Main/print(F)V  ; 0x1p-149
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
