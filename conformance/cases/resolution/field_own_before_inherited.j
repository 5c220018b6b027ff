; A field hides those of its supertypes, which can still be named through their own classes.
;
; Tests: JVMS §5.4.3.2, JLS §13.4.8
; Expected: exit 0
;   | 3
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Sub/x I
    invokestatic Main/print(I)V  ; 3
    getstatic Base/x I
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

.interface public Face
.field public static final x I = 2

.class Sub
.super Base
.implements Face
.field static x I = 3
