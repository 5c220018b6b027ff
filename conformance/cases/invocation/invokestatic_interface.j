; invokestatic may name a static method of an interface.
;
; Tests: JVMS §6.5.invokestatic, JVMS §5.4.3.4
; Expected: exit 0
;   | Face.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Face/m()V
    return
.end method

.interface public Face

.method public static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
