; wide gives fstore and fload a 16-bit index, so that local 258 is not local 2.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.fstore, JVMS §6.5.fload
; Expected: exit 0
;   | 2139095040
;   | 1069547520
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.5
    fstore_2
    ldc float Infinity
    wide fstore 258

    wide fload 258
    invokestatic Main/print(F)V  ; Infinity
    wide fload 2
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
