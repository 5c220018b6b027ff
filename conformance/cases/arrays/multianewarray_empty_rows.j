; A count of zero in the last dimension gives empty arrays, and not null.
;
; Tests: JVMS §6.5.multianewarray
; Expected: exit 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    iconst_0
    multianewarray [[I 2
    iconst_1
    aaload
    arraylength
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
