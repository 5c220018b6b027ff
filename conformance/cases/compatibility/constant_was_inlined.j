; A compiler copies a constant into its users. When the constant changes, old code keeps the old value and no error
; says so.
;
; Tests: JLS §13.4.9, JLS §13.1
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1  ; Library.LIMIT, as it was when this class was compiled
    invokestatic Main/print(I)V
    getstatic Library/LIMIT I
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Library
.field static final LIMIT I = 2
