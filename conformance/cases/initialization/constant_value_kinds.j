; A ConstantValue attribute sets a static field with no code, whether or not the field is final.
;
; Tests: JVMS §4.7.2, JVMS §5.5
; Expected: exit 0
;   | 42
;   | -1
;   | 1069547520
;   | -9223372036854775808
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main
.field static i I = 42
.field static final j J = -1
.field static final f F = 1.5
.field static final d D = -0.0
.field static final s Ljava/lang/String; = "text"

.method public static main([Ljava/lang/String;)V
    getstatic Main/i I
    invokestatic Main/print(I)V  ; 42
    getstatic Main/j J
    invokestatic Main/print(J)V  ; -1
    getstatic Main/f F
    invokestatic Main/print(F)V  ; 1.5
    getstatic Main/d D
    invokestatic Main/print(D)V  ; -0.0
    getstatic Main/s Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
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

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
