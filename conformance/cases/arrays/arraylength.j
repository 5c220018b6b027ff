; arraylength counts components, whatever their size. An array may be empty.
;
; Tests: JVMS §6.5.arraylength, JLS §10.7
; Expected: exit 0
;   | 3
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    newarray long
    arraylength
    invokestatic Main/print(I)V  ; 3

    iconst_0
    anewarray java/lang/String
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
