; freturn hands a float to the caller, and whatever lies beneath it on the stack is discarded.
;
; Tests: JVMS §6.5.freturn, JVMS §2.6.4
; Expected: exit 0
;   | 2139095040
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/result()F
    invokestatic Main/print(F)V  ; Infinity
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static result()F
    iconst_5
    ldc float Infinity
    freturn
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokestatic java/lang/Float/floatToIntBits(F)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
