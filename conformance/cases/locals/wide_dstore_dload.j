; wide gives dstore and dload a 16-bit index, so that local 258 is not local 2.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.dstore, JVMS §6.5.dload
; Expected: exit 0
;   | 9218868437227405312
;   | 4609434218613702656
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    dstore_2
    ldc2_w double Infinity
    wide dstore 258

    wide dload 258
    invokestatic Main/print(D)V  ; Infinity
    wide dload 2
    invokestatic Main/print(D)V  ; 1.5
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
