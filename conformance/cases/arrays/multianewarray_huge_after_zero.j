; Nothing is allocated below a count of zero, so a later count may be of any size.
;
; Tests: JVMS §6.5.multianewarray
; Expected: exit 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iconst_0
    ldc 2147483647
    multianewarray [[I 2
    arraylength
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
