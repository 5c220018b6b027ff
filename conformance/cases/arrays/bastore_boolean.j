; bastore keeps only the lowest bit when the array is of boolean.
;
; Tests: JVMS §6.5.bastore, JVMS §2.3.4
; Expected: exit 0
;   | 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    newarray boolean
    astore_1

    aload_1
    iconst_0
    iconst_2
    bastore
    aload_1
    iconst_0
    baload
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_0
    iconst_3
    bastore
    aload_1
    iconst_0
    baload
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
