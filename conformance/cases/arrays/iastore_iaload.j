; iastore sets one component and iaload reads it back. The component between keeps its default value.
;
; Tests: JVMS §6.5.iastore, JVMS §6.5.iaload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 7
;   | 0
;   | -2147483648
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray int
    astore_1

    aload_1
    iconst_0
    bipush 7
    iastore
    aload_1
    iconst_2
    ldc -2147483648
    iastore

    aload_1
    iconst_0
    iaload
    invokestatic Main/print(I)V  ; 7

    aload_1
    iconst_1
    iaload
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_2
    iaload
    invokestatic Main/print(I)V  ; -2147483648
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
