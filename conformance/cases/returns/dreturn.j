; dreturn hands a double to the caller, and whatever lies beneath it on the stack is discarded.
;
; Tests: JVMS §6.5.dreturn, JVMS §2.6.4
; Expected: exit 0
;   | 9218868437227405312
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/result()D
    invokestatic Main/print(D)V  ; Infinity
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static result()D
    iconst_5
    ldc2_w double Infinity
    dreturn
.end method

; Prints the bits as an integer, with one pattern for every NaN.
.method public static print(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokestatic java/lang/Double/doubleToLongBits(D)J
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
