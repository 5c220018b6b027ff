; Method lookup climbs through the superclasses, for static methods too.
;
; Tests: JVMS §5.4.3.3, JLS §13.4.6
; Expected: exit 0
;   | Top.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Bottom/m()V
    return
.end method

.class Top

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Top.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Middle
.super Top

.class Bottom
.super Middle
