; Field lookup tries the superinterfaces before the superclass. A compiler would call this reference ambiguous.
;
; Tests: JVMS §5.4.3.2, JLS §13.5.6
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Sub/x I
    invokestatic Main/print(I)V  ; 2
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Base
.field static x I = 1

.interface public Face
.field public static final x I = 2

.class Sub
.super Base
.implements Face
