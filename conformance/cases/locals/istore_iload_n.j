; The short forms of istore and iload reach locals 0 to 3.
;
; Tests: JVMS §6.5.istore_n, JVMS §6.5.iload_n, JVMS §2.6.1
; Expected: exit 0
;   | 7
;   | -1
;   | 2147483647
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    istore_0
    iconst_m1
    istore_1
    ldc 2147483647
    istore_2
    ldc -2147483648
    istore_3

    iload_0
    invokestatic Main/print(I)V  ; 7
    iload_1
    invokestatic Main/print(I)V  ; -1
    iload_2
    invokestatic Main/print(I)V  ; 2147483647
    iload_3
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
