; A handler may lie within its own range, and then catches what it throws.
;
; Tests: JVMS §2.10
; Expected: exit 0
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    istore_1
Try:
    aconst_null
    athrow
Catch:
    iinc 1 1
    iload_1
    iconst_3
    if_icmpeq Done
    athrow
Done:
    iload_1
    invokestatic Main/print(I)V
    return
    .catch all from Try to Done using Catch
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
