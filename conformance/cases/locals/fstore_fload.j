; fstore and fload move a float to and from the local that their operand names. Loading leaves the local as it is.
;
; Tests: JVMS §6.5.fstore, JVMS §6.5.fload, JVMS §2.6.1
; Expected: exit 0
;   | 1069547520
;   | 2139095040
;   | 1069547520
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    fstore 4
    ldc float Infinity
    fstore 6

    fload 4
    invokestatic Main/print(F)V  ; 1.5
    fload 6
    invokestatic Main/print(F)V  ; Infinity
    fload 4
    invokestatic Main/print(F)V  ; 1.5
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
