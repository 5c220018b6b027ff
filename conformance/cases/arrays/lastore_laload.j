; lastore sets one component and laload reads it back. The component between keeps its default value.
;
; Tests: JVMS §6.5.lastore, JVMS §6.5.laload, JVMS §6.5.newarray, JLS §15.10.4
; Expected: exit 0
;   | 7
;   | 0
;   | -9223372036854775808
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray long
    astore_1

    aload_1
    iconst_0
    ldc2_w 7L
    lastore
    aload_1
    iconst_2
    ldc2_w -9223372036854775808L
    lastore

    aload_1
    iconst_0
    laload
    invokestatic Main/print(J)V  ; 7

    aload_1
    iconst_1
    laload
    invokestatic Main/print(J)V  ; 0

    aload_1
    iconst_2
    laload
    invokestatic Main/print(J)V  ; -9223372036854775808
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
