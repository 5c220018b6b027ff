; A subclass has no copy of an inherited static field.
;
; Tests: JVMS §6.5.putstatic, JVMS §5.4.3.2
; Expected: exit 0
;   | 5
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_5
    putstatic Sub/x I
    getstatic Base/x I
    invokestatic Main/print(I)V  ; 5
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Base
.field static x I

.class Sub
.super Base
