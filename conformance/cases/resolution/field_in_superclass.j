; Field lookup climbs through the superclasses, so a field may move up without breaking its users.
;
; Tests: JVMS §5.4.3.2, JLS §13.4.6
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Bottom/x I
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Top
.field static x I = 1

.class Middle
.super Top

.class Bottom
.super Middle
