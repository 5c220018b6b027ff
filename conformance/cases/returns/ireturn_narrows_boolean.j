; ireturn from a method that returns boolean keeps only the lowest bit.
;
; Tests: JVMS §6.5.ireturn
; Expected: exit 0
;   | 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    invokestatic Main/narrow(I)Z
    invokestatic Main/print(I)V  ; 0
    iconst_3
    invokestatic Main/narrow(I)Z
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method static narrow(I)Z
    iload_0
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
