; Two arrays of references merge to an array.
;
; Tests: JVMS §4.10.2.2
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class public Subject

.method public static run()V
    iconst_0
    ifne Other
    iconst_2
    anewarray java/lang/Integer
    goto Join
Other:
    iconst_1
    anewarray java/lang/Long
Join:
    arraylength
    invokestatic Main/print(I)V
    return
.end method
