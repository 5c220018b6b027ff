; sastore sets one component and saload reads it back. The component between keeps its default value. saload extends
; the sign.
;
; Tests: JVMS §6.5.sastore, JVMS §6.5.saload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 32767
;   | 0
;   | -32768
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray short
    astore_1

    aload_1
    iconst_0
    sipush 32767
    sastore
    aload_1
    iconst_2
    sipush -32768
    sastore

    aload_1
    iconst_0
    saload
    invokestatic Main/print(I)V  ; 32767

    aload_1
    iconst_1
    saload
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_2
    saload
    invokestatic Main/print(I)V  ; -32768
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
