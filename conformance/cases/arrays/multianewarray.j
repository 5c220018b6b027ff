; The deepest count on the stack is the outermost length, and the innermost components get default values.
;
; Tests: JVMS §6.5.multianewarray, JLS §15.10.2
; Expected: exit 0
;   | 2
;   | 3
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    iconst_3
    multianewarray [[I 2
    astore_1

    aload_1
    arraylength
    invokestatic Main/print(I)V  ; 2

    aload_1
    iconst_1
    aaload
    arraylength
    invokestatic Main/print(I)V  ; 3

    aload_1
    iconst_1
    aaload
    iconst_2
    iaload
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
