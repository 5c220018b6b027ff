; castore sets one component and caload reads it back. The component between keeps its default value. caload extends
; with zeros.
;
; Tests: JVMS §6.5.castore, JVMS §6.5.caload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 65
;   | 0
;   | 65535
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray char
    astore_1

    aload_1
    iconst_0
    bipush 65
    castore
    aload_1
    iconst_2
    ldc 65535
    castore

    aload_1
    iconst_0
    caload
    invokestatic Main/print(I)V  ; 65

    aload_1
    iconst_1
    caload
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_2
    caload
    invokestatic Main/print(I)V  ; 65535
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
