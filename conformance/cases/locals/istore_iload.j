; istore and iload move an int to and from the local that their operand names. Loading leaves the local as it is.
;
; Tests: JVMS §6.5.istore, JVMS §6.5.iload, JVMS §2.6.1
; Expected: exit 0
;   | 7
;   | 2147483647
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    istore 4
    ldc 2147483647
    istore 6

    iload 4
    invokestatic Main/print(I)V  ; 7
    iload 6
    invokestatic Main/print(I)V  ; 2147483647
    iload 4
    invokestatic Main/print(I)V  ; 7
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
