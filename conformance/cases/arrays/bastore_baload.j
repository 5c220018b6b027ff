; bastore sets one component and baload reads it back. The component between keeps its default value. baload extends
; the sign.
;
; Tests: JVMS §6.5.bastore, JVMS §6.5.baload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 127
;   | 0
;   | -128
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray byte
    astore_1

    aload_1
    iconst_0
    bipush 127
    bastore
    aload_1
    iconst_2
    bipush -128
    bastore

    aload_1
    iconst_0
    baload
    invokestatic Main/print(I)V  ; 127

    aload_1
    iconst_1
    baload
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_2
    baload
    invokestatic Main/print(I)V  ; -128
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
