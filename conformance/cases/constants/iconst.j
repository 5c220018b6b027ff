; Each form of iconst pushes the int in its name.
;
; Tests: JVMS §6.5.iconst_i
; Expected: exit 0
;   | -1
;   | 0
;   | 1
;   | 2
;   | 3
;   | 4
;   | 5
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    invokestatic Main/print(I)V  ; -1
    iconst_0
    invokestatic Main/print(I)V  ; 0
    iconst_1
    invokestatic Main/print(I)V  ; 1
    iconst_2
    invokestatic Main/print(I)V  ; 2
    iconst_3
    invokestatic Main/print(I)V  ; 3
    iconst_4
    invokestatic Main/print(I)V  ; 4
    iconst_5
    invokestatic Main/print(I)V  ; 5
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
