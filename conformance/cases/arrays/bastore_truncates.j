; bastore keeps only the bits that a byte has.
;
; Tests: JVMS §6.5.bastore
; Expected: exit 0
;   | -128
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    newarray byte
    astore_1

    aload_1
    iconst_0
    sipush 384
    bastore
    aload_1
    iconst_0
    baload
    invokestatic Main/print(I)V  ; -128

    aload_1
    iconst_0
    sipush 255
    bastore
    aload_1
    iconst_0
    baload
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
