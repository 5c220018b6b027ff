; dstore and dload move a double to and from the local that their operand names. Loading leaves the local as it is.
;
; Tests: JVMS §6.5.dstore, JVMS §6.5.dload, JVMS §2.6.1
; Expected: exit 0
;   | 4609434218613702656
;   | 9218868437227405312
;   | 4609434218613702656
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc2_w double 1.5
    dstore 4
    ldc2_w double Infinity
    dstore 6

    dload 4
    invokestatic Main/print(D)V  ; 1.5
    dload 6
    invokestatic Main/print(D)V  ; Infinity
    dload 4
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
