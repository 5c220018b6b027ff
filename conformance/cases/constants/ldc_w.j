; ldc_w does what ldc does with a two-byte index. It is not for two-slot values.
;
; Tests: JVMS §6.5.ldc_w, JVMS §5.1
; Expected: exit 0
;   | 100000
;   | 1069547520
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc_w 100000
    invokestatic Main/print(I)V  ; 100000
    ldc_w float 1.5
    invokestatic Main/print(F)V  ; 1.5
    ldc_w "text"
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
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

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
