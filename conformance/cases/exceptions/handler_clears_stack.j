; A handler starts with the exception alone on its stack, and with the locals as they were at the throw.
;
; Tests: JVMS §2.10, JVMS §6.5.athrow
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    istore_1
Try:
    lconst_1
    iconst_2
    istore_1
    aconst_null
    athrow
Catch:
    pop
    iload_1
    invokestatic Main/print(I)V  ; 2
    return
    .catch all from Try to Catch using Catch
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
