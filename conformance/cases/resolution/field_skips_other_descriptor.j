; A field of the same name and another type does not hide an inherited one.
;
; Tests: JVMS §5.4.3.2
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Sub/x I
    invokestatic Main/print(I)V  ; 1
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

.class Sub
.super Base
.field static x J = 2
