; castore keeps only the bits that a char has.
;
; Tests: JVMS §6.5.castore
; Expected: exit 0
;   | 65535
;   | 65
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    newarray char
    astore_1

    aload_1
    iconst_0
    iconst_m1
    castore
    aload_1
    iconst_0
    caload
    invokestatic Main/print(I)V  ; 65535

    aload_1
    iconst_0
    ldc 65601
    castore
    aload_1
    iconst_0
    caload
    invokestatic Main/print(I)V  ; 65
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
