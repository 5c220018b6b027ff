; sastore keeps only the bits that a short has.
;
; Tests: JVMS §6.5.sastore
; Expected: exit 0
;   | -32768
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    newarray short
    astore_1

    aload_1
    iconst_0
    ldc 98304
    sastore
    aload_1
    iconst_0
    saload
    invokestatic Main/print(I)V  ; -32768

    aload_1
    iconst_0
    ldc 65535
    sastore
    aload_1
    iconst_0
    saload
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
