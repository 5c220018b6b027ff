; Field lookup searches superinterfaces, and theirs in turn.
;
; Tests: JVMS §5.4.3.2
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Target/x I
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.interface public Far
.field public static final x I = 1

.interface public Near
.implements Far

.class Target
.implements Near
